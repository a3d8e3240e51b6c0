"""Checking axioms on networks or data that the user supplies."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import inf
from time import monotonic
from typing import TYPE_CHECKING, TypeAlias, cast

from tdaxioms.errors import InputError
from tdaxioms.logic.axiom import Axiom, ExistentialAxiom, KeyedAxiom, UniversalAxiom, Witness
from tdaxioms.network import Network
from tdaxioms.network_file import read_network
from tdaxioms.operators.base import Operator
from tdaxioms.operators.rules import RuleOperator
from tdaxioms.ranking import Ranking
from tdaxioms.search.clock import Clock, OutOfTimeError, Overrun, alarm
from tdaxioms.search.plan import Plan
from tdaxioms.search.ranker import Ranker
from tdaxioms.verdicts.result import Effort, Interrupted, Result
from tdaxioms.verdicts.scope import refuse_oversized

if TYPE_CHECKING:
    from tdaxioms_engine.data.claims import Claims

Given: TypeAlias = "Network | Claims | str | os.PathLike[str]"
_WORTH_SCREENS = 50  # nodes and claims


def check_on(
    given: "Given | Sequence[Given]",
    operator: Operator,
    axioms: list[Axiom],
    plan: Plan,
    progress: Callable[[float], None],
    *,
    skips_unfit: bool,
) -> list[Result]:
    """With `skips_unfit`, axioms that cannot be checked inside large data are left out and not refused."""
    clock, results = Clock(), list[Result]()
    ranker = Ranker(operator, clock.tick)
    guard = partial(alarm, plan.budget if operator.may_stall else inf)

    def with_the_rest_unfinished(stalled: str = "") -> list[Result]:
        stopped = Effort(applicable=None, interrupted=True, stalled=stalled)
        return results + [Result(operator, axiom, effort=stopped) for axiom in axioms[len(results) :]]

    try:
        if hasattr(given, "claim_facts"):
            network, axioms = _fit_for_data(cast("Claims", given), axioms, skips_unfit)
            with guard():
                check = _inside_data(network, ranker, plan.seed)
        else:
            networks = _networks(given)
            with guard():
                for network in networks:
                    ranker.rank(network)
            if _is_worth_screens(operator, networks):
                from tdaxioms.search.warming import warm_up  # It loads numba, which an alarm must not interrupt.

                warm_up([operator])
            check = partial(_check_networks, ranker=ranker, networks=networks)
        end = monotonic() + plan.budget
        with guard():
            for place, axiom in enumerate(axioms):
                # On a small network most axioms take no time, so one may use more than its share of what is left.
                is_equal = hasattr(given, "claim_facts") or place + 1 == len(axioms)
                clock.deadline = monotonic() + (end - monotonic()) / (len(axioms) - place if is_equal else 2)
                results.append(check(axiom))
                progress(len(results) / len(axioms))
    except KeyboardInterrupt:
        raise Interrupted(with_the_rest_unfinished()) from None
    except Overrun as overrun:
        return with_the_rest_unfinished("what was given" * bool(overrun.where))
    return results


def _networks(given: "Given | Sequence[Given]") -> list[Network]:
    networks = []
    for item in given if isinstance(given, list | tuple) and given else [given]:
        if not isinstance(item, Network | str | os.PathLike):
            raise InputError(f"`on` takes a Network, the path of a network file, or Claims, not {item!r}.")
        networks.append(item if isinstance(item, Network) else read_network(item))
        refuse_oversized(networks[-1])
    return networks


def _fit_for_data(claims: "Claims", axioms: list[Axiom], skips_unfit: bool) -> tuple[Network, list[Axiom]]:
    from tdaxioms.discovery.networks import network_of
    from tdaxioms.search.real_data import is_about_one_network, is_small

    if claims.weights is not None or claims.implications is not None:
        raise InputError("Axioms are about networks, which have no weights or implications. Read the data without.")
    network = network_of(claims)[0]
    fit = [axiom for axiom in axioms if is_small(network) or is_about_one_network(axiom)]
    if len(fit) < len(axioms) and not skips_unfit:
        unfit = next(axiom.id for axiom in axioms if axiom not in fit)
        raise InputError(f"Inside large data, only a formula about one network can be checked, and {unfit} is not one.")
    return network, fit


def _inside_data(network: Network, ranker: Ranker, seed: int) -> Callable[[Axiom], Result]:
    from tdaxioms.search.real_data import DataSearch, is_about_one_network

    search = DataSearch(ranker, network, seed)

    def check(axiom: Axiom) -> Result:
        return search.check(axiom) if is_about_one_network(axiom) else _check_networks(axiom, ranker, [network])

    return check


def _check_networks(axiom: Axiom, ranker: Ranker, networks: Sequence[Network]) -> Result:
    """A witness is always read exactly. `examined` stays 0 if the time runs out first."""
    effort, witness, seen_in_floats = Effort(applicable=None), None, None
    with suppress(OutOfTimeError):
        if isinstance(axiom, ExistentialAxiom):
            witness = _witness(axiom, ranker, networks)
        else:
            assert isinstance(axiom, UniversalAxiom)
            for suspect, is_certain in _suspects(axiom, ranker, networks):
                if is_certain and axiom.confirms(ranker.rank, suspect):
                    witness = suspect
                    break
                effort.undecided = 1
                if ranker.floats.used and axiom.confirms(ranker.trusting_floats().recall, suspect):
                    seen_in_floats = seen_in_floats or suspect
        if isinstance(axiom, KeyedAxiom) and not (witness or any(axiom.meetings(ranker.recall, networks, ranker.tick))):
            effort.applicable = 0
        effort.examined = len(networks)
    effort = ranker.floats.added_to(replace(effort, interrupted=not effort.examined))
    return Result(ranker.operator, axiom, witness, effort=effort, seen_in_floats=seen_in_floats)


def _is_worth_screens(operator: Operator, networks: Sequence[Network]) -> bool:
    return isinstance(operator, RuleOperator) and len(networks) == 1 and networks[0].total_size > _WORTH_SCREENS


def _suspects(axiom: UniversalAxiom, ranker: Ranker, networks: Sequence[Network]) -> Iterator[tuple[Witness, bool]]:
    if _is_worth_screens(ranker.operator, networks):
        from tdaxioms.search.screened import Screened  # It loads numba.

        return Screened(ranker, networks[0]).suspects(axiom)
    return axiom.suspects(ranker.recall, networks, ranker.tick)


def _witness(axiom: ExistentialAxiom, ranker: Ranker, networks: Sequence[Network]) -> Witness | None:
    def rank(network: Network) -> Ranking:
        ranker.tick()
        return ranker.rank(network)

    return next(filter(None, (axiom.witness_among(rank, list(axiom.namings(n))) for n in networks)), None)
