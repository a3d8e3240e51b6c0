"""The impossibility theorems in the literature. They are cited, and never used to reach a verdict."""

from collections.abc import Iterable

from tdaxioms.logic.axiom import Axiom

THESIS_THEOREMS = tuple(
    ("symmetry", "fact-coherence", *others)
    for others in (
        ("fresh-responsiveness", "source-responsiveness", "classical-independence"),
        ("fresh-responsiveness", "source-coherence", "classical-independence"),
        ("fresh-responsiveness", "source-coherence", "conflict-coherence"),
        ("source-responsiveness", "conflict-coherence"),
        ("source-responsiveness", "anti-coherence"),
    )
)


def theorems_containing(core: Iterable[Axiom | str]) -> list[tuple[str, ...]]:
    ids = {axiom if isinstance(axiom, str) else axiom.id for axiom in core}
    return [theorem for theorem in THESIS_THEOREMS if ids and ids <= set(theorem)]
