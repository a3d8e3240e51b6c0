from argparse import Namespace
from collections.abc import Sequence
from dataclasses import asdict

from tdaxioms.cli.output import prints_aside, show_as
from tdaxioms.questions.verification import Replay, Verification, verify


def run(options: Namespace) -> int:
    with prints_aside():
        verification = verify(options.file, operators=options.operator, axioms=options.axiom)
    return report(verification, options.format, each=True)


def report(verification: Verification, form: str, *, each: bool) -> int:
    """Print every replay or, if not `each`, only the failures. Returns the exit status."""
    replays = verification.replays
    show_as(
        form,
        text=lambda: "\n".join([*(str(replay) for replay in replays if each or not replay), _total(replays)]),
        document=lambda: [{"ok": bool(replay), **asdict(replay)} for replay in replays],
    )
    return 0 if verification else 1


def _total(replays: Sequence[Replay]) -> str:
    failed, verified = sum(not r for r in replays), sum(bool(r) and r.has_evidence for r in replays)
    empty, written = len(replays) - verified - failed, sum(replay.is_written for replay in replays)
    total = f"{verified - written} verified, {failed} not verified, {empty} with nothing to replay."
    total += f" {written} rest on written proofs, which no machine has checked." if written else ""
    total += "\nWitnesses are replayed, and proofs found again."
    return total + "\nStored wording, counts and claims to be smallest are not checked."
