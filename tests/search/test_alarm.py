"""Whatever interrupted code makes of the alarm, the work ends as out of time, and nothing it returned is believed."""

import signal
import time

import pytest

import tdaxioms as td
from tdaxioms.search import clock, strategies
from tdaxioms.search.clock import OutOfTimeError, Overrun, alarm
from tdaxioms.search.ranker import Ranker
from tdaxioms.search.sampling import random_batches
from tdaxioms.verdicts.scope import Scope
from tests.examples import reversed_voting

NETWORK = td.Network(["s"], {"f": "o", "g": "o"}, [("s", "f")])
LONG = 1000


def ring():
    signal.raise_signal(signal.SIGALRM)


def falls_back(network):
    try:
        ring()
    except BaseException:
        return reversed_voting(network)
    raise AssertionError("The alarm did not ring.")


def blames_its_solver(network):
    try:
        ring()
    except BaseException as error:
        raise RuntimeError("The solver failed.") from error


@pytest.mark.parametrize("function", [falls_back, blames_its_solver])
def test_an_operator_that_catches_the_alarm_gets_no_verdict_and_no_error(function):
    for options in ({"on": NETWORK}, {"strategy": "exhaustive", "jobs": 1}):
        result = td.check(td.numeric_operator(function), "unanimity", budget=LONG, **options)

        assert (result.verdict, bool(result.effort.stalled)) == ("open", True)


def test_the_alarm_ends_a_draw_that_hypothesis_would_call_flaky(monkeypatch):
    networks, draws = strategies.networks, []

    def ring_on_the_second(_):
        draws.append(None)
        return ring() if len(draws) == 2 else None

    def interrupted(**bounds):
        return strategies.st.none().map(ring_on_the_second).flatmap(lambda _: networks(**bounds))

    monkeypatch.setattr(strategies, "networks", interrupted)

    with pytest.raises(Overrun), alarm(LONG):
        next(random_batches(Scope(), 0, 0, 12, lambda: None))


def test_a_draw_stops_at_the_deadline():
    ticks = []

    def tick():
        ticks.append(None)
        if len(ticks) > 3:
            raise OutOfTimeError

    with pytest.raises(OutOfTimeError):
        next(random_batches(Scope(), 0, 0, 12, tick))
    assert len(ticks) < 10


def test_an_alarm_that_has_rung_leaves_later_work_alone(monkeypatch):
    monkeypatch.setattr(clock, "GRACE", 0.01)
    with pytest.raises(Overrun), alarm(0):
        time.sleep(LONG)

    assert Ranker(td.get_operator("voting")).rank(NETWORK) == td.get_operator("voting").rank(NETWORK)
