"""Each page of the site, as text by its address."""

from functools import cache, cached_property
from importlib.metadata import version
from itertools import groupby
from pathlib import Path, PurePosixPath
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from tdaxioms.axioms import AXIOMS
from tdaxioms.catalog.published import published
from tdaxioms.catalog.reading import Catalog
from tdaxioms.catalog.tally import EASY_AXIOMS, TEACHING, summary
from tdaxioms.files import json_lines
from tdaxioms.logic.words import in_words
from tdaxioms.naming import paragraphs
from tdaxioms.pictures.drawing import draw
from tdaxioms.site import addresses, graph
from tdaxioms.site.evidence import Evidence, commands
from tdaxioms.theorems.bounded.narration import narrate
from tdaxioms.theorems.bounded.published import THESIS_THEOREMS, theorems_containing
from tdaxioms.theorems.bounded.replay import replay_impossibility
from tdaxioms.theorems.written import written_proofs
from tdaxioms.verdicts.certificate import Certificate
from tdaxioms.verdicts.fingerprints import digest
from tdaxioms.verdicts.report import account, brief, float_advice, what_is_sought
from tdaxioms.verdicts.result import Verdict
from tdaxioms.verdicts.scope import Scope

_TABLES = {"markdown": "table.md", "csv": "table.csv", "latex": "table.tex"}


@cache
def _templates() -> Environment:
    loader = PackageLoader("tdaxioms.site")
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)


class Pages:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._published = published(catalog)

    def of_whole(self) -> dict[str, str]:
        """All but those of operators and cells."""
        catalog, theorems = self._catalog, self._catalog.theorems
        files = {path.name: path.read_text("utf-8") for path in sorted((Path(__file__).parent / "static").iterdir())}
        files |= {name: catalog.table(form) + "\n" for form, name in _TABLES.items()}
        files |= self._page("index.html", "grid", summary=list(summary(catalog)), easy=EASY_AXIOMS, teaching=TEACHING)
        cells = [cell for cell in catalog.certificates if cell["verdict"] == Verdict.OPEN]
        files |= self._page("open.html", "open", cells=[(cell, _shape(cell)) for cell in cells])
        files |= self._page(
            "published.html",
            "published",
            everything=self._published,
            standings=[(name, list(claims)) for name, claims in groupby(self._published, lambda claim: claim.standing)],
            theorems=[
                (ids, [t for t in theorems.impossibilities if set(t["core"]) <= set(ids)]) for ids in THESIS_THEOREMS
            ],
        )
        files |= self._page("theorems.html", "theorems", theorems=theorems, diagram=self._diagram(), box=graph)
        files |= self._page("proofs.html", "proofs", proofs=written_proofs())
        for theorem in theorems.impossibilities:
            files |= self._of_theorem(theorem)
        for axiom in map(catalog.code.axiom, catalog.axioms):
            formulas = list(zip(in_words(axiom), in_words(axiom, latex=True), strict=True))
            files |= self._page(
                addresses.axiom_page(axiom.id), "axiom", axiom=axiom, formulas=formulas, theorems=theorems
            )
        return files

    def of_row(self, name: str) -> dict[str, str]:
        catalog, files = self._catalog, {}
        results = [catalog.result(name, axiom) for axiom in catalog.axioms]
        for result in results:
            axiom, stored = result.axiom.id, addresses.cell_page(name, result.axiom.id, "json")
            if not result.operator.obstacle:
                files[stored] = json_lines([catalog.cell(name, axiom)])
            files |= self._page(
                addresses.cell_page(name, axiom),
                "cell",
                result=result,
                formulas=in_words(result.axiom),
                evidence=Evidence.of(result),
                account="" if result.operator.obstacle else account(result, what_is_sought(result)),
                float_advice=float_advice("") * result.effort.used_floats,
                claims=[claim for claim in self._published if (claim.operator, claim.axiom) == (name, axiom)],
                commands=commands(name, axiom, PurePosixPath(stored).name),
            )
        listed = [(result, brief(result)) for result in results]
        operator = results[0].operator
        context = {"operator": operator, "description": paragraphs(operator.definition), "results": listed}
        return files | self._page(addresses.operator_page(name), "operator", **context)

    def _of_theorem(self, theorem: Certificate) -> dict[str, str]:
        proof, core = replay_impossibility(theorem, AXIOMS.__getitem__), theorem["core"]
        assert proof is not None
        pictures, steps = [draw(network).svg for network in proof.networks], narrate(proof)[-1]
        context = {"proof": proof, "pictures": pictures, "steps": steps, "thesis": theorems_containing(core)}
        page = self._page(addresses.theorem_page(core), "theorem", core=core, **context)
        return page | {addresses.theorem_page(core, "json"): json_lines([theorem])}

    def _diagram(self) -> graph.Diagram:
        sides = ([*theorem["premises"], theorem["conclusion"]] for theorem in self._catalog.theorems.implications)
        plain = (side for side in sides if all(s["verdict"] == Verdict.HOLDS and s["axiom"] in AXIOMS for s in side))
        return graph.diagram((side[0]["axiom"], side[1]["axiom"]) for side in plain if len(side) == 2)

    @cached_property
    def _edition(self) -> str:
        return f"tdaxioms {version('tdaxioms')}, catalog {digest(self._catalog.certificates)}"

    def _page(self, address: str, template: str, **context: Any) -> dict[str, str]:
        shared = {
            "catalog": self._catalog,
            "at": addresses,
            "root": "../" * address.count("/"),
            "edition": self._edition,
        }
        return {address: _templates().get_template(f"{template}.html").render(shared | context) + "\n"}


def _shape(cell: Certificate) -> str:
    bounds = cell["search"].get("exhausted_bounds")
    return Scope(**bounds).shape if bounds else ""
