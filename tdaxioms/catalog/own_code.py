"""The operators and axioms that a user gives a catalog, and the processes that work with them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import as_completed
from dataclasses import dataclass, field
from typing import Any, Self, TypeAlias, TypeVar

from tdaxioms.axioms import get_axiom
from tdaxioms.errors import InputError, OperatorError
from tdaxioms.logic.axiom import Axiom
from tdaxioms.naming import is_users
from tdaxioms.operators import get_operator
from tdaxioms.operators.base import Operator
from tdaxioms.search.plan import check_jobs
from tdaxioms.verdicts.fingerprints import axiom_digest, code_digest

Operators: TypeAlias = Operator | str | Iterable[Operator | str]
Axioms: TypeAlias = Axiom | str | Iterable[Axiom | str]
Named = TypeVar("Named", Operator, Axiom)
Key = TypeVar("Key")
Outcome = TypeVar("Outcome")


@dataclass(frozen=True)
class OwnCode:
    """By id. A catalog names code, and never runs a file on that account."""

    operators: Mapping[str, Operator] = field(default_factory=dict)
    axioms: Mapping[str, Axiom] = field(default_factory=dict)

    @classmethod
    def of(cls, operators: Operators, axioms: Axioms) -> Self:
        return cls(_by_id(map(with_usual_parameters, each(operators))), _by_id(map(get_axiom, each(axioms))))

    def has(self, name: str) -> bool:
        return not is_users(name) or name in self.operators or name in self.axioms

    def operator(self, name: str) -> Operator:
        return _given(name, self.operators, "operator") if is_users(name) else get_operator(name)

    def axiom(self, name: str) -> Axiom:
        return _given(name, self.axioms, "axiom") if is_users(name) else get_axiom(name)

    def refuse_redefined(self, given: Operator | Axiom) -> None:
        """A notebook's cell, run again, makes new code under the old id."""
        digest: Callable[[Any], str] = code_digest if isinstance(given, Operator) else axiom_digest
        held = {**self.operators, **self.axioms}.get(given.id, given)
        if held is not given and digest(held) != digest(given):
            raise InputError(f"{given.id} has changed since the catalog was read. Build it again with the new one.")

    def run(
        self, tasks: Mapping[Key, Callable[["OwnCode"], Outcome]], jobs: int | None
    ) -> Iterator[tuple[Key, Outcome]]:
        """Each task's key and outcome, as it ends, on at most `jobs` cores."""
        import loky

        from tdaxioms.search.workers import pool_of

        check_jobs(jobs)
        if (count := min(jobs or len(tasks), len(tasks), loky.cpu_count())) <= 1:
            yield from ((key, task(self)) for key, task in tasks.items())
            return
        pool = pool_of(count, _adopt, self)
        try:
            sent = {pool.submit(_run, task): key for key, task in tasks.items()}
            yield from ((sent[future], future.result()) for future in as_completed(sent))
        except loky.BrokenProcessPool as error:
            raise OperatorError("A process ended. An operator may crash Python, or use too much memory.") from error
        finally:
            pool.shutdown(kill_workers=True)


def each(names: Operators | Axioms) -> list[Any]:
    return [names] if isinstance(names, Operator | Axiom | str) else list(names)


def with_usual_parameters(operator: Operator | str) -> Operator:
    """A row is known by its id alone, in tables and in commands, so it stands for the defaults."""
    chosen = get_operator(operator)
    if chosen.defaults not in (None, chosen.settings):
        raise InputError(
            f"A catalog has each operator with its usual parameters, unlike {chosen}. "
            "Define an operator that has these as its defaults."
        )
    return chosen


def _by_id(things: Iterable[Named]) -> dict[str, Named]:
    found: dict[str, Named] = {}
    for thing in things:
        if found.setdefault(thing.id, thing) is not thing and is_users(thing.id):
            raise InputError(f"{thing.id} is given twice. In a catalog, each needs a name of its own.")
    return found


def _given(name: str, given: Mapping[str, Named], what: str) -> Named:
    if name not in given:
        raise InputError(
            f"The {what} {name} needs its code, and tdaxioms never runs a file that a catalog names. "
            f"If you trust the code, pass --{what} {name}. If it is gone, `tdaxioms catalog remove` takes it out."
        )
    return given[name]


_adopted = OwnCode()


def _adopt(code: OwnCode) -> None:
    global _adopted
    _adopted = code


def _run(task: Callable[[OwnCode], Outcome]) -> Outcome:
    return task(_adopted)
