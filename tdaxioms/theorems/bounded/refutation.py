"""Showing that no rankings meet some steps, by deduction and case splits. It uses neither z3 nor the encoding."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Literal, TypeAlias

from tdaxioms.errors import TooLargeError
from tdaxioms.labels import Label
from tdaxioms.network import Network
from tdaxioms.ranking import Comparison
from tdaxioms.theorems.bounded.steps import Comparisons, Instance, Pair, Renaming, Step

LESS, EQUAL, GREATER = WAYS = Comparison.LESS, Comparison.EQUAL, Comparison.GREATER
ANY = frozenset(WAYS)
_MOST_WORK = 3_000_000
_MOST_NESTED_SPLITS = 200
_Key: TypeAlias = tuple[Network, frozenset[Label]]


@dataclass(frozen=True, eq=False)
class Deduction:
    """x compares with y in one of the ways `shown`. Without a pair, the step fails whatever the rankings."""

    pair: Pair | None
    shown: Comparisons
    by: Step | Literal["transitivity", "assumption"]
    premises: tuple[Deduction, ...] = ()
    earlier: Deduction | None = None
    """What was known of the pair before, if that still adds something."""

    @cached_property
    def allowed(self) -> Comparisons:
        """Empty for a contradiction."""
        return self.shown & self.earlier.about(self.pair) if self.earlier else self.shown

    @cached_property
    def support(self) -> dict[Deduction, None]:
        """All that it rests on, each after its own premises, and then itself."""
        grounds = (*self.premises, *filter(None, [self.earlier]))
        return {deduction: None for ground in grounds for deduction in ground.support} | {self: None}

    def about(self, pair: Pair | None) -> Comparisons:
        return self.allowed if pair == self.pair else _reversed(self.allowed)


@dataclass(frozen=True, eq=False)
class Split:
    """Every way of comparing a pair that `earlier` leaves, as an assumption with its refutation."""

    earlier: Deduction | None
    cases: tuple[tuple[Deduction, Refutation], ...]

    @cached_property
    def support(self) -> dict[Deduction, None]:
        parts = (*filter(None, [self.earlier]), *(refutation for _, refutation in self.cases))
        return {deduction: None for part in parts for deduction in part.support}


Refutation: TypeAlias = Deduction | Split
_Knowledge: TypeAlias = dict[_Key, Deduction]


def refute(steps: Sequence[Step]) -> Refutation | None:
    """None if some rankings meet every step."""
    return _Prover(steps).refute({}, [], 0)


class _Prover:
    def __init__(self, steps: Sequence[Step]) -> None:
        self._steps = steps
        self._work = 0

    def refute(self, known: _Knowledge, assumed: list[Deduction], depth: int) -> Refutation | None:
        if contradiction := self._saturate(known, assumed):
            return contradiction
        if (pair := self._open_pair(known)) is None:
            return None
        if depth > _MOST_NESTED_SPLITS:
            raise TooLargeError("the proof has too many cases to check.")
        cases = []
        for way in filter(_possible(known, pair).__contains__, WAYS):
            assumption = Deduction(pair, frozenset({way}), "assumption")
            refutation = self.refute(dict(known), [assumption], depth + 1)
            if refutation is None or assumption not in refutation.support:
                return refutation
            cases.append((assumption, refutation))
        return Split(known.get(_key(pair)), tuple(cases))

    def _saturate(self, known: _Knowledge, assumed: list[Deduction]) -> Deduction | None:
        """Learn all that follows without a split, or stop at a contradiction."""
        changed: set[Network] = {network for step in self._steps for network in step.networks if not assumed}
        for assumption in assumed:
            if contradiction := self._learn(known, assumption, changed):
                return contradiction
        while changed:
            due, changed = [step for step in self._steps if not changed.isdisjoint(step.networks)], set()
            for step in due:
                for deduction in self._renamed(known, step) if isinstance(step, Renaming) else self._read(known, step):
                    if contradiction := self._learn(known, deduction, changed):
                        return contradiction
        return None

    def _learn(self, known: _Knowledge, first: Deduction, changed: set[Network]) -> Deduction | None:
        """Add a deduction, and all that transitivity then gives."""
        waiting = deque([first])
        while waiting:
            self._spend(1)
            new = waiting.popleft()
            if new.pair is None:
                return new
            if (before := _possible(known, new.pair)) <= new.shown:
                continue
            if not new.shown <= before:
                new = Deduction(new.pair, new.shown, new.by, new.premises, known[_key(new.pair)])
            if not new.allowed:
                return new
            assert new.pair
            known[_key(new.pair)] = new
            network, x, y = new.pair
            changed.add(network)
            for z in (network.sources if x in network.sources else network.facts) - {x, y}:
                for start, middle in ((x, y), (y, x)):
                    if onward := known.get(_key(leg := Pair(network, middle, z))):
                        shown = _chained(new.about(Pair(network, start, middle)), onward.about(leg))
                        waiting.append(Deduction(Pair(network, start, z), shown, "transitivity", (new, onward)))
        return None

    def _renamed(self, known: _Knowledge, step: Renaming) -> Iterator[Deduction]:
        before, after = step.networks
        for nodes in (before.sources, before.facts):
            self._spend(len(nodes) ** 2)
            if before == after:
                # Were x below its image, that would be below its own, and so on round to x.
                moved = (x for x in nodes if step.names.get(x, x) != x)
                yield from (Deduction(Pair(before, x, step.names[x]), frozenset({EQUAL}), step) for x in moved)
                continue
            for x, y in combinations(nodes, 2):
                pairs = Pair(before, x, y), Pair(after, step.names.get(x, x), step.names.get(y, y))
                for here, there in (pairs, pairs[::-1]):
                    if premise := known.get(_key(here)):
                        yield Deduction(there, premise.about(here), step, (premise,))

    def _read(self, known: _Knowledge, step: Instance) -> Iterator[Deduction]:
        """Rule out each way of comparing a pair that would violate the instance."""
        is_violated, asked = self._ask(known, step)
        if is_violated and not asked:
            yield Deduction(None, frozenset(), step)
        for pair in reversed(asked):
            if len(possible := _possible(known, pair)) == 1 and not is_violated:
                continue
            if not any(self._ask(known, step, (pair, way))[0] for way in WAYS if way in possible):
                continue
            probes = {way: self._ask(known, step, (pair, way)) for way in WAYS}
            excluded = [way for way in WAYS if probes[way][0]]
            keys = (_key(other) for way in excluded for other in probes[way][1])
            premises = {key: known[key] for key in keys if key in known and key != _key(pair)}
            for spare in list(premises):
                fewer = {key: premise for key, premise in premises.items() if key != spare}
                if all(self._ask(fewer, step, (pair, way))[0] for way in excluded):
                    premises = fewer
            yield Deduction(pair, ANY.difference(excluded), step, tuple(premises.values()))

    def _open_pair(self, known: _Knowledge) -> Pair | None:
        """The unsettled pair that most unsettled instances ask about."""
        votes = Counter[Pair]()
        for step in self._steps:
            if isinstance(step, Instance):
                may_fail, asked = self._ask(known, step, surely=False)
                votes.update(pair for pair in asked if may_fail and len(_possible(known, pair)) > 1)
        return votes.most_common(1)[0][0] if votes else None

    def _ask(
        self, known: _Knowledge, step: Instance, trial: tuple[Pair, Comparison] | None = None, surely: bool = True
    ) -> tuple[bool, list[Pair]]:
        """Whether the instance is violated, and the pairs that the reader asked about."""
        asked: dict[_Key, Pair] = {}

        def possible(pair: Pair) -> Comparisons:
            self._spend(1)
            asked.setdefault(_key(pair), pair)
            if trial and _key(trial[0]) == _key(pair):
                return frozenset({trial[1]}) if trial[0] == pair else _reversed(frozenset({trial[1]}))
            return _possible(known, pair)

        return step.is_violated(possible, surely), list(asked.values())

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > _MOST_WORK:
            raise TooLargeError("the proof is too long to check.")


def _key(pair: Pair) -> _Key:
    return pair.network, frozenset((pair.x, pair.y))


def _possible(known: _Knowledge, pair: Pair) -> Comparisons:
    deduction = known.get(_key(pair))
    return deduction.about(pair) if deduction else ANY


def _reversed(ways: Comparisons) -> Comparisons:
    return frozenset(GREATER if way is LESS else LESS if way is GREATER else way for way in ways)


def _chained(first: Comparisons, second: Comparisons) -> Comparisons:
    """How x can compare with z, given how x compares with y and y with z."""
    if any({a, b} == {LESS, GREATER} for a in first for b in second):
        return ANY
    return frozenset(b if a is EQUAL else a for a in first for b in second)
