"""A search gives one answer however it is shared out, and whatever happens to its workers."""

import faulthandler
import io
import os
import signal
import sys
import time
from contextlib import redirect_stderr, suppress

import distributed
import loky
import pytest

import tdaxioms as td
from tdaxioms.search import workers
from tests.examples import GROWING_BUDGETS, reversed_voting, split_vote

pytestmark = pytest.mark.usefixtures("unhurried")
MIXED = ["fact-coherence", "monotonicity", "independence", "classical-independence", "non-dictatorship"]
BOUNDS = {"max_sources": 4, "max_objects": 3, "where": "binary", "strategy": "exhaustive"}
WITHIN_BOUNDS = sum(td.count_networks(sources, [2] * objects) for sources in range(1, 5) for objects in range(1, 4))


def certificates(operator, axioms, **options):
    return [td.certificate(result) for result in td.profile(operator, axioms, **options)]


@pytest.fixture
def many_cores(monkeypatch):
    monkeypatch.setattr(loky, "cpu_count", lambda: 5)


@pytest.fixture(scope="module")
def cluster():
    settings = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None, "worker_dashboard_address": False}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster:
        yield cluster


def dying_once(marker):
    @td.numeric_operator
    def operator(network):
        if network.total_size == 19:
            with suppress(FileExistsError):
                marker.touch(exist_ok=False)
                os.kill(os.getpid(), signal.SIGKILL)
        return split_vote(network)

    return operator


@pytest.mark.thorough_except("*-exhaustive", "rule-random", "rule-guided")
@pytest.mark.usefixtures("many_cores")
@pytest.mark.parametrize("strategy", ["all", "exhaustive", "random", "guided"])
@pytest.mark.parametrize(("operator", "limit"), [("sums@3", 2500), (split_vote, 150)], ids=["rule", "function"])
def test_the_number_of_workers_does_not_change_the_answer(operator, limit, strategy):
    options = {"strategy": strategy, "limit": limit, "seed": 3}

    alone = certificates(operator, MIXED, jobs=1, **options)

    assert certificates(operator, MIXED, jobs=5, budget=600, **options) == alone
    assert len({cell["verdict"] for cell in alone}) > 1


@pytest.mark.thorough_for("all")
@pytest.mark.parametrize("strategy", ["all", "exhaustive"])
def test_other_axioms_do_not_change_an_axioms_answer(strategy):
    axioms = ["coherence", "fact-coherence", "fresh-responsiveness", "marginal-trustworthiness"]
    options = {"strategy": strategy, "limit": 300}

    together = certificates(split_vote, axioms, **options)

    assert together == [certificates(split_vote, [axiom], jobs=1, **options)[0] for axiom in axioms]


@pytest.mark.usefixtures("many_cores")
def test_an_error_past_the_counterexample_is_never_reached():
    @td.numeric_operator
    def brittle(network):
        assert network.total_size <= 5
        return {s: len(network.facts_of(s)) for s in network.sources}, dict.fromkeys(network.facts, 0)

    assert td.check(brittle, "flat-sources", jobs=5).verdict == "fails"
    with pytest.raises(td.OperatorError, match="AssertionError"):
        td.check(brittle, "unanimity", jobs=5)


def test_a_killed_process_loses_nothing_and_counts_nothing_twice(tmp_path):
    result = td.check(dying_once(tmp_path / "died"), "unanimity", budget=600, **BOUNDS)

    assert (tmp_path / "died").exists()
    assert result.effort == td.check(split_vote, "unanimity", jobs=1, **BOUNDS).effort
    assert result.effort.examined == WITHIN_BOUNDS


def test_an_operator_that_always_kills_its_process_is_an_error():
    with pytest.raises(td.OperatorError, match="keeps ending the process"):
        td.check(td.numeric_operator(lambda network: os._exit(1)), "unanimity")


@pytest.mark.thorough_for("all")
@pytest.mark.parametrize("strategy", ["all", "exhaustive"])
def test_a_cluster_gives_the_same_answer(cluster, strategy):
    options = {"strategy": strategy, "limit": 2500, "seed": 3}

    assert certificates("sums@3", MIXED, scheduler=cluster.scheduler_address, **options) == certificates(
        "sums@3", MIXED, jobs=1, **options
    )


def test_a_clusters_killed_worker_loses_nothing_and_counts_nothing_twice(cluster, tmp_path):
    result = td.check(dying_once(tmp_path / "died"), "unanimity", scheduler=cluster.scheduler_address, **BOUNDS)

    assert (tmp_path / "died").exists()
    assert result.effort == td.check(split_vote, "unanimity", jobs=1, **BOUNDS).effort
    assert result.effort.examined == WITHIN_BOUNDS


FLOATS = """
import helper
import tdaxioms as td

@td.numeric_operator
def shares(n):
    return dict.fromkeys(n.sources, 0.5), {f: helper.share(n, f) for f in n.facts}
"""


@pytest.mark.thorough_for("spawned--1")
@pytest.mark.filterwarnings("ignore::tdaxioms.errors.RoundingWarning")
@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("where", ["cluster", "spawned"])
def test_distant_workers_get_the_users_modules_and_sources_as_they_are_now(where, sign, cluster, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (tmp_path / "mine.py").write_text(FLOATS)
    (tmp_path / "helper.py").write_text(
        f"def share(n, f):\n    return {sign} * len(n.sources_of(f)) / len(n.sources)\n"
    )
    question = f"{tmp_path / 'mine.py'}:shares", ["source-coherence", "unanimity"]
    here = certificates(*question, limit=200, strategy="exhaustive", jobs=1)
    monkeypatch.setattr(workers, "_FORKS", False)
    scheduler = cluster.scheduler_address if where == "cluster" else None

    there = certificates(*question, limit=200, strategy="exhaustive", scheduler=scheduler)

    del sys.modules["helper"]
    assert there == here
    assert [cell["verdict"] for cell in there] == ["fails", "open" if sign > 0 else "fails"]


def sleeps():
    time.sleep(1e6)


def spins():
    while True:
        pass


def swallows_everything():
    while True:
        with suppress(BaseException):
            sleeps()


@pytest.mark.parametrize(
    ("hang", "where"), [(sleeps, 'the network {"sources"'), (spins, '"claims"'), (swallows_everything, "of size 8")]
)
def test_the_budget_ends_a_search_whose_operator_hangs(hang, where):
    @td.numeric_operator
    def stuck(network):
        if network.total_size == 8:
            hang()
        return reversed_voting(network)

    for budget in GROWING_BUDGETS:
        known, unknown = td.profile(
            stuck, ["groundedness", "flat-sources"], budget=budget, strategy="exhaustive", jobs=1
        )
        if unknown.effort.exhausted_size >= 7 and where in " ".join(str(unknown).split()):
            break

    assert (unknown.verdict, unknown.effort.exhausted_size) == ("open", 7)
    assert where in " ".join(str(unknown).split())
    assert known.verdict == "fails"


def test_the_budget_ends_the_check_of_a_given_network_whose_operator_hangs():
    stuck, network = td.numeric_operator(lambda network: spins()), next(td.networks(1, [1]))

    with pytest.raises(AssertionError, match="before it examined any network"):
        td.assert_no_counterexample(stuck, "unanimity", on=network, budget=0.1)


def test_a_sweep_that_cannot_finish_says_so_with_its_count(caplog):
    bounds = {"max_sources": 8, "max_objects": 6, "where": "binary", "strategy": "exhaustive"}
    count = sum(td.count_networks(sources, [2] * objects) for sources in range(1, 9) for objects in range(1, 7))

    with pytest.raises(td.InputError, match=f"hold {count:,} networks"):
        td.check("sums", "flat-sources", **bounds)
    assert td.check("sums", "flat-sources", budget=60, **bounds).verdict == "fails"
    assert f"hold {count:,} networks" in caplog.text
    with pytest.raises(td.InputError, match=r"at least \d\.\de\d+ networks"):
        td.check("sums", "flat-sources", **bounds | {"max_sources": 64, "max_objects": 32})


def test_workers_start_where_standard_error_is_not_a_file():
    faulthandler.disable()  # pytest's, which a fork would inherit.
    try:
        with redirect_stderr(io.StringIO()):
            assert td.check(split_vote, "source-coherence").verdict == "fails"
    finally:
        faulthandler.enable(sys.__stderr__)
