"""Looking for proofs without letting a user's rule, which may hang, outlast the budget."""

from concurrent.futures import wait
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING

from tdaxioms.axioms import AXIOMS
from tdaxioms.logic.axiom import Axiom
from tdaxioms.naming import is_users
from tdaxioms.operators.base import Operator
from tdaxioms.operators.rules import RuleOperator
from tdaxioms.search.plan import Plan
from tdaxioms.theorems.deduction import proofs
from tdaxioms.verdicts.proof import Proof
from tdaxioms.verdicts.scope import Scope

if TYPE_CHECKING:
    from tdaxioms.search.tasks import Worker

_LEAST_SECONDS, _MOST_SECONDS = 1, 60


def proofs_in_time(operator: Operator, axioms: list[Axiom], plan: Plan) -> list[Proof | None]:
    if not (is_users(operator.id) and isinstance(operator, RuleOperator)):
        return proofs(operator, axioms)
    from tdaxioms.search.shards import Job
    from tdaxioms.search.workers import Processes

    job = Job(operator, tuple(axioms), Scope(), plan.seed)
    # A worker that is no fork has copies of the axioms, and proofs are about the built-in ones themselves.
    names = [axiom.id if AXIOMS.get(axiom.id) is axiom else "" for axiom in axioms]

    with closing(Processes(job, 1, is_guarded=plan.is_guarded)) as workers:
        future = workers.submit(partial(_prove, names))
        is_done = wait([future], min(max(plan.budget / 2, _LEAST_SECONDS), _MOST_SECONDS)).done
        # If the rule ended the process, the search will meet that too, and say so.
        return future.result() if is_done and not isinstance(future.exception(), workers.lost) else [None] * len(axioms)


def _prove(names: list[str], worker: "Worker") -> list[Proof | None]:
    axioms = [AXIOMS.get(name, axiom) for name, axiom in zip(names, worker.job.axioms, strict=True)]
    return proofs(worker.job.operator, axioms)
