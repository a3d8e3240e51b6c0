"""What `run` can be asked to run: a built-in rule, a user's rule, or a user's plain function."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from tdaxioms.errors import InputError, unknown_name
from tdaxioms.naming import is_users, normalised, split_stage
from tdaxioms_engine.data.claims import Claims
from tdaxioms_engine.parameters import Parameters
from tdaxioms_engine.rule import DirectRule, UpdateRule
from tdaxioms_engine.rules import RULES
from tdaxioms_engine.running import FloatScores, run_rule
from tdaxioms_engine.stopping import Stop

STOP_SETTINGS = ("rounds", "until", "tolerance", "max_rounds")
Scorer: TypeAlias = Callable[[Claims, Callable[[float], None]], FloatScores]


@dataclass(frozen=True)
class Algorithm:
    """`stop` is None if it has no rounds. `prepare` takes the final parameters and stop."""

    name: str
    settings: Parameters
    stop: Stop | None
    prepare: Callable[[Parameters, Stop], Scorer]

    def accepts(self, setting: str) -> bool:
        """A round in the name, as in sums@5, stands whatever else is set."""
        return (
            self.stop is not None and "@" not in self.name
            if setting in STOP_SETTINGS
            else setting in self.settings.to_json()
        )

    def configured(self, given: Mapping[str, object]) -> tuple[Scorer, dict[str, Any]]:
        """The function to run, and its parameters for the record."""
        stopping = {name: value for name, value in given.items() if name in STOP_SETTINGS}
        settings = self.settings.updated({name: given[name] for name in given if name not in stopping}, self.name)
        stop = (self.stop or Stop()).updated(**stopping)
        record = {name: value for name, value in vars(stop).items() if value is not None} if self.stop else {}
        record = {"rounds": stop.rounds} if "rounds" in record else record
        return self.prepare(settings, stop), settings.to_json() | {
            k: str(v) if k == "until" else v for k, v in record.items()
        }


def algorithm_for(choice: Any) -> Algorithm:
    if not isinstance(choice, str) or is_users(choice):
        from tdaxioms.discovery.operators import algorithm_of_operator

        return algorithm_of_operator(choice)
    name, stage = split_stage(choice)
    if (rule := RULES.get(normalised(name))) is None:
        raise unknown_name("algorithm", name, RULES)
    stop = rule.stop if issubclass(rule, UpdateRule) else None
    if stage is not None:
        if stop is None or not stage.isdecimal():
            why = "has no rounds" if stop is None else "runs on data for a number of rounds, or until it converges"
            raise InputError(f"{name} {why}, so '@{stage}' does not apply.")
        stop = stop.updated(rounds=stage)
    settings = Parameters.of(rule, inputs=0, exact=True)
    return Algorithm(normalised(choice), settings, stop, lambda final, stop: scorer(rule(**final.values), stop))


def scorer(rule: DirectRule | UpdateRule, stop: Stop) -> Scorer:
    return lambda claims, progress: run_rule(rule, claims.incidence, stop, progress)
