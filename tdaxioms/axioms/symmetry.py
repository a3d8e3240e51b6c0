"""Names do not matter."""

from tdaxioms.logic.definition import axiom
from tdaxioms.logic.formulas import Formula
from tdaxioms.logic.language import Ranked, compare_alike
from tdaxioms.logic.terms import Node


@axiom(cites="Report, axiom 1")
def symmetry(n: Ranked, x: Node, y: Node) -> Formula:
    """Renaming sources, facts and objects renames both rankings and changes nothing else."""
    return compare_alike(n, n.renamed("source", "fact", "object"), x, y)


@axiom(cites="Report, definition 9")
def source_symmetry(n: Ranked, x: Node, y: Node) -> Formula:
    """Renaming sources renames the rankings and changes nothing else."""
    return compare_alike(n, n.renamed("source"), x, y)


@axiom(cites="Report, definition 9")
def fact_symmetry(n: Ranked, x: Node, y: Node) -> Formula:
    """Renaming facts, even across objects, renames the rankings and changes nothing else."""
    return compare_alike(n, n.renamed("fact"), x, y)


@axiom(cites="Report, definition 9")
def object_symmetry(n: Ranked, x: Node, y: Node) -> Formula:
    """Renaming objects changes neither ranking."""
    return compare_alike(n, n.renamed("object"), x, y)
