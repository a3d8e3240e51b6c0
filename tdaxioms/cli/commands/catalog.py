from argparse import Namespace

from tdaxioms.axioms import AXIOMS
from tdaxioms.catalog import store
from tdaxioms.catalog.grid import grid
from tdaxioms.cli.commands.verify import report
from tdaxioms.cli.output import progress_bar, show, show_json
from tdaxioms.errors import InputError, unknown_name
from tdaxioms.naming import normalised
from tdaxioms.verdicts.report import profile_report


def run(options: Namespace) -> int:
    folder = options.dir or store.SHIPPED
    if options.operator and options.action != "show":
        raise InputError(f"`catalog {options.action}` covers the whole catalog, and takes no operator.")
    if options.action == "verify":
        return report(store.verify_catalog(folder), options.format, each=False)
    if options.action == "build":
        with progress_bar("building the catalog") as advance:
            store.build(folder, options.limit or store.LIMIT, advance)
    cells = store.load(folder)
    for field, known in (("operator", store.ROWS), ("axiom", AXIOMS)):
        if name := getattr(options, field):
            cells = [cell for cell in cells if cell.get(field) == normalised(name)]
            if not cells:
                raise unknown_name(f"{field} in the catalog:", name, known)
    if options.format == "json":
        show_json(cells)
    elif options.axiom:
        show(store.cell_result(cells[0]))
    else:
        show(profile_report(list(map(store.cell_result, cells))) if options.operator else grid(cells))
    return 0
