from argparse import Namespace

from tdaxioms.catalog import store
from tdaxioms.catalog.grid import grid
from tdaxioms.cli.commands.verify import report
from tdaxioms.cli.output import progress_bar, show, show_json
from tdaxioms.errors import InputError, unknown_name
from tdaxioms.naming import is_users, normalised
from tdaxioms.operators import get_operator
from tdaxioms.verdicts.certificate import Certificate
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
    if options.operator:
        if is_users(options.operator):
            raise InputError("The catalog has the built-in operators only. Use `tdaxioms check` for your own.")
        cells = _only(cells, "operator", get_operator(options.operator).id)
    if options.axiom:
        cells = _only(cells, "axiom", normalised(options.axiom))
    if options.format == "json":
        show_json(cells)
    elif options.axiom:
        show(store.cell_result(cells[0]))
    else:
        show(profile_report(list(map(store.cell_result, cells))) if options.operator else grid(cells))
    return 0


def _only(cells: list[Certificate], field: str, name: str) -> list[Certificate]:
    if chosen := [cell for cell in cells if cell.get(field) == name]:
        return chosen
    raise unknown_name(f"{field} in the catalog:", name, dict.fromkeys(str(cell.get(field)) for cell in cells))
