import sys
from argparse import Namespace
from dataclasses import asdict

from tdaxioms.axioms import AXIOMS
from tdaxioms.catalog.reading import Catalog, read_catalog
from tdaxioms.catalog.removing import remove_from_catalog
from tdaxioms.catalog.tables import UNCHECKED
from tdaxioms.catalog.tally import summary
from tdaxioms.cli.commands.explore import show_theorems
from tdaxioms.cli.commands.verify import report
from tdaxioms.cli.output import prints_aside, progress_bar, show_as
from tdaxioms.errors import InputError
from tdaxioms.labels import counted
from tdaxioms.naming import is_users, normalised
from tdaxioms.text import listing, paragraph
from tdaxioms.theorems.written import written_proofs
from tdaxioms.verdicts.proof import Basis
from tdaxioms.verdicts.report import profile_report


def run(options: Namespace) -> int:
    actions = {
        "show": _show,
        "build": _build,
        "remove": _remove,
        "site": _site,
        "theorems": _theorems,
        "proofs": _proofs,
    }
    if options.action == "verify":
        return _verify(options)
    actions[options.action](options)
    return 0


def _catalog(options: Namespace) -> Catalog:
    for name in (name for name in (*options.operator, *options.axiom) if not is_users(name)):
        raise InputError(
            f"--operator and --axiom take code of your own, as FILE.py:NAME, and {name!r} is not. "
            "Name a row or a cell before those options, or a part with `catalog show --only`."
        )
    if (options.operator or options.axiom) and not options.dir:
        raise InputError("The shipped catalog has no cells of yours. Name your own catalog's folder with --dir.")
    as_stored = getattr(options, "as_stored", False)
    with prints_aside():
        catalog = read_catalog(options.dir, operators=options.operator, axioms=options.axiom, as_stored=as_stored)
    return catalog.only(getattr(options, "row", None) or (), getattr(options, "column", None) or ())


def _show(options: Namespace) -> None:
    if options.row and not options.column and normalised(options.row) in AXIOMS:
        options.row, options.only = None, [*options.only, options.row]
    whole = _catalog(options)
    catalog = answer = whole.only(*whole.ids_of(options.only))
    holding, failing = (list(map(whole.axiom_id, names)) for names in (options.satisfying, options.failing))
    if holding or failing:
        catalog = whole.where(catalog.operators, [*holding, *failing])
        with prints_aside():
            answer = catalog.where(catalog.satisfying(holding, failing=failing), catalog.axioms)

    def text() -> object:
        if options.format == "text" and (holding or failing):
            return _satisfying(catalog, answer, holding, failing)
        if options.format == "text" and options.row and not catalog.missing_code:
            results = [catalog.result(options.row, axiom) for axiom in catalog.axioms]
            return results[0] if options.column else profile_report(results)
        return answer.table(options.format)

    show_as(options.format, text=text, document=lambda: answer.certificates)
    if catalog.missing_code and (holding or failing or options.format != "text"):  # The grid says so itself.
        print(UNCHECKED, file=sys.stderr)


def _satisfying(catalog: Catalog, answer: Catalog, holding: list[str], failing: list[str]) -> str:
    shown = answer.operators
    question = listing(f"{verb} {listing(ids)}" for verb, ids in (("satisfy", holding), ("fail", failing)) if ids)
    written = {cell["operator"] for cell in answer.certificates if cell["basis"] == Basis.WRITTEN}
    lines = [paragraph(f"{counted(len(shown), 'operator')} shown to {question}")]
    lines += [f"  {name}" + "  (by a written proof, not machine-checked)" * (name in written) for name in shown]
    if unsettled := [name for name in catalog.satisfying(holding, failing=failing, or_open=True) if name not in shown]:
        lines.append("\nNeither shown nor ruled out")
        for name in unsettled:
            cells = catalog.only(name, answer.axioms).certificates
            settled = {cell["axiom"] for cell in cells if cell["basis"]}
            lines.append(f"  {name}  (open: {', '.join(axiom for axiom in answer.axioms if axiom not in settled)})")
    if not shown and not failing and len(holding) > 1:
        lines.append(f"\n`tdaxioms impossible {' '.join(holding)}` asks whether any operator can.")
    return "\n".join(lines)


def _build(options: Namespace) -> None:
    from tdaxioms.catalog.building import build_catalog

    operators, axioms = (
        [*options.operator, *filter(None, [options.row])],
        [*options.axiom, *filter(None, [options.column])],
    )
    with progress_bar("building the catalog") as advance:
        build = build_catalog(
            options.dir, operators=operators, axioms=axioms, effort=options.effort, jobs=options.jobs, progress=advance
        )
    done = f"Built {counted(len(build.built), 'cell')} in {build.catalog.folder}, and kept {build.kept:,}."
    with prints_aside():
        missing = build.catalog.missing_code
        counts = paragraph(
            f"It left alone the cells that need {missing}." if missing else " ".join(summary(build.catalog))
        )
    show_as(
        options.format,
        text=lambda: f"{done}\n{counts}",
        document=lambda: {"folder": str(build.catalog.folder), "built": build.built, "kept": build.kept},
    )


def _remove(options: Namespace) -> None:
    removed = remove_from_catalog(options.dir, options.names)
    done = f"Removed {counted(removed, 'cell')} from {options.dir}."
    show_as(options.format, text=lambda: done, document=lambda: {"folder": str(options.dir), "removed": removed})


def _verify(options: Namespace) -> int:
    catalog = _catalog(options)
    with progress_bar("verifying the catalog") as advance:
        verification = catalog.verify(jobs=options.jobs, progress=advance)
    return report(verification, options.format, each=bool(options.row))


def _site(options: Namespace) -> None:
    from tdaxioms.site.writing import write_site

    catalog = _catalog(options)
    with progress_bar("writing the pages") as advance:
        index = write_site(options.out, catalog, jobs=options.jobs, progress=advance)
    show_as(options.format, text=lambda: f"Wrote the pages. Open {index}", document=lambda: {"index": str(index)})


def _theorems(options: Namespace) -> None:
    show_theorems(read_catalog(options.dir).theorems, options.format)


def _proofs(options: Namespace) -> None:
    written = written_proofs().values()
    show_as(
        options.format,
        text=lambda: "\n\n".join(["These proofs are model-written, and not machine-checked.", *map(str, written)]),
        document=lambda: [asdict(proof) | {"basis": Basis.WRITTEN} for proof in written],
    )
