"""Keeping a search's progress in a file, to resume it. docs/formats.md describes the fields."""

from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from json import dumps
from time import monotonic
from typing import Any

from tdaxioms.errors import InputError
from tdaxioms.files import read_json, write_whole
from tdaxioms.naming import is_users
from tdaxioms.search.finders.join import Join
from tdaxioms.search.inquiry import Inquiry
from tdaxioms.search.plan import Plan, Strategy
from tdaxioms.search.shards import Job, Position
from tdaxioms.verdicts.certificate import witness_from_json, witness_to_json
from tdaxioms.verdicts.fingerprints import axiom_digest, code_digest, digest
from tdaxioms.verdicts.result import Effort

CHECKPOINT_VERSION = 1
_MAX_BYTES = 2_000_000_000
_EVERY = 1.0  # seconds, or longer if saving would take over a twentieth of the time


class Checkpoint:
    """It does nothing if the plan names no file."""

    def __init__(self, job: Job, plan: Plan, inquiries: Sequence[Inquiry]) -> None:
        self._job = job
        self._path = plan.checkpoint
        self._inquiries = inquiries
        self._question = _question(job) if self._path else {}
        self._due = 0.0

    def open(self, fingerprint: str | None) -> None:
        """Resume from the file if there is one. A file that is anything else is left as it is."""
        self._question["operator_answers"] = fingerprint
        if self._path is None or not self._path.exists():
            return self.save()
        document = read_json(self._path, _MAX_BYTES)
        if not isinstance(document, dict) or document.get("checkpoint_version") != CHECKPOINT_VERSION:
            raise InputError(f"{self._path} is not a checkpoint that this release can read. Name another file.")
        for name, value in self._question.items():
            if document.get(name) != value:
                raise InputError(
                    f"{self._path} is the checkpoint of another search: it differs in its {name.replace('_', ' ')}. "
                    "Name another file, or delete this one to start afresh."
                )
        try:
            for inquiry, state in zip(self._inquiries, document["progress"], strict=True):
                self._restore(inquiry, state)
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise InputError(f"The checkpoint {self._path} is damaged: {error}") from error
        return None

    def save_if_due(self) -> None:
        if monotonic() > self._due:
            self.save()

    def save(self) -> None:
        if self._path and "operator_answers" in self._question:
            started, progress = monotonic(), list(map(_state, self._inquiries))
            document = {"checkpoint_version": CHECKPOINT_VERSION, **self._question, "progress": progress}
            write_whole(self._path, dumps(document) + "\n")
            self._due = monotonic() + max(_EVERY, 20 * (monotonic() - started))

    def _restore(self, inquiry: Inquiry, state: dict[str, Any]) -> None:
        inquiry.effort = Effort(
            **{name: _like(value, state["effort"][name]) for name, value in asdict(Effort()).items()}
        )
        inquiry.positions = {name: Position(*map(_natural, state["positions"][name])) for name in Strategy}
        inquiry.networks = Counter({name: _natural(state["networks"][name]) for name in Strategy})
        inquiry.first_undecided_size = _natural(state["first_undecided_size"]) or None
        inquiry.witness, inquiry.is_shrunk = witness_from_json(state["witness"]), state["is_shrunk"] is True
        inquiry.seen_in_floats = witness_from_json(state["seen_in_floats"])
        for name, join in inquiry.joins.items():
            for seen, stored in zip(join.records, state["keys"][name], strict=True):
                seen.update((int(code), b64decode(text)) for code, text in stored.items())
        if inquiry.witness and not inquiry.axiom.confirms(self._job.operator.rank, inquiry.witness):
            raise ValueError(f"its witness for {inquiry.axiom.id} does not replay.")


def _state(inquiry: Inquiry) -> dict[str, Any]:
    return {
        "effort": asdict(replace(inquiry.effort, stalled="")),
        "positions": inquiry.positions,
        "networks": {name: inquiry.networks[name] for name in Strategy},
        "first_undecided_size": inquiry.first_undecided_size or 0,
        "witness": witness_to_json(inquiry.witness),
        "is_shrunk": inquiry.is_shrunk,
        "seen_in_floats": witness_to_json(inquiry.seen_in_floats),
        "keys": {name: _keys(join) for name, join in inquiry.joins.items()},
    }


def _keys(join: Join) -> list[dict[int, str]]:
    return [{code: b64encode(record).decode() for code, record in seen.items()} for seen in join.records]


def _like(default: object, value: Any) -> Any:
    if type(value) is not type(default):
        raise ValueError(f"{value!r} is not a {type(default).__name__}.")
    return value


def _natural(value: object) -> int:
    if type(value) is not int or value < 0:
        raise ValueError(f"{value!r} is not a count.")
    return value


def _question(job: Job) -> dict[str, Any]:
    formulas = [axiom_digest(axiom) for axiom in job.axioms if is_users(axiom.id)]
    return {
        "operator": job.operator.id,
        "parameters": job.operator.settings.to_json(),
        "operator_code": code_digest(job.operator) if is_users(job.operator.id) else None,
        "axioms": [axiom.id for axiom in job.axioms],
        "axiom_code": digest(formulas) if formulas else None,
        "bounds": job.scope.bounds,
        "restrictions": list(job.scope.where),
        "seed": job.seed,
    }
