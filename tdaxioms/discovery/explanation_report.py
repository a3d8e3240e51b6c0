"""An explanation as text for a person, and as plain data for JSON."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

from tdaxioms.discovery.names import key_text, short
from tdaxioms.labels import counted
from tdaxioms.text import listing, paragraph, table

if TYPE_CHECKING:
    from tdaxioms.discovery.explanation import Explanation
    from tdaxioms.discovery.overturning import Attempt, Overturn

_VALUES_SHOWN = 6
_SOURCES_SHOWN = 5
_SHARES = "A vote is what a claim adds to its value's evidence. A share is a vote over the sum of all |votes|."
_ELSEWHERE = {"agreeing": "agreeing with the winners", "copying": "copying a most trusted source"}
_NOT_SEARCHED = {
    "skipped": "No new sources were tried.",
    "no-rival": "No new sources were tried, as there is no rival value for them to claim.",
    "known": "No new sources were tried, as they cannot change a known truth.",
    "already": "No new source is needed, as {target} leads already.",
}


def as_text(found: Explanation) -> str:
    blocks = [
        paragraph(" ".join(_answer(found))),
        "\n".join(_table(found)),
        "\n".join(map(paragraph, [_SHARES, *_choice(found), *found.notes])),
        "\n".join(_overturn(found)),
    ]
    return "\n\n".join(blocks)


def _choice(found: Explanation) -> list[str]:
    return [f"Chose {found.algorithm}. {found.choice}"] if found.choice else []


def _quoted(label: Any) -> str:
    return f"'{short(label)}'"


def _named(values: Sequence[Any]) -> str:
    rest = len(values) - _VALUES_SHOWN
    return listing([*map(_quoted, values[:_VALUES_SHOWN]), *([f"{rest:,} more"] if rest > 0 else [])])


def _leading(found: Explanation) -> list[Any]:
    return [value for value, leads in zip(found.values["value"], found.values["leads"], strict=True) if leads]


def _outcome(found: Explanation, winners: Sequence[Any]) -> str:
    if found.kind == "number":
        return f"the answer is {winners[0]:.10g}"
    if not winners:
        return "no value is true"
    if found.allows_several:
        return f"{_named(winners)} {'is' if len(winners) == 1 else 'are'} accepted as true"
    return f"{_named(winners)} {'wins' if len(winners) == 1 else 'tie'}"


def _answer(found: Explanation) -> Iterator[str]:
    yield f"For {_quoted(found.object)}, under {found.algorithm}, {_outcome(found, found.winners)}."
    if found.kind == "number":
        yield f"Of the values claimed, the nearest: {_named(_leading(found))}."
    elif found.kind == "none":
        yield f"The best placed is {_quoted(found.runner_up)}."
    elif found.kind != "tie" and found.runner_up is not None:
        yield f"The runner-up is {_quoted(found.runner_up)}, behind by {found.margin:.4g} in belief."
        if not found.margin:
            yield "The gap is too small for a float to show."
    elif len(found.values) == 1:
        yield "It has no rival."
    if found.belief_in_none is not None:
        yield f"The belief that none is true is {found.belief_in_none:.4g}."


def _table(found: Explanation) -> Iterator[str]:
    rows, claims = [["  value", "belief", "source", "trust", "vote", "share"]], found.sources.iter_rows()
    for place, (value, _, belief, support, vote, share) in enumerate(found.values.iter_rows()):
        own = list(islice(claims, support))
        if place >= _VALUES_SHOWN and value != found.target:
            continue
        rows.append([f"  {short(value)}", f"{belief:.4g}", counted(support, "source"), "", *_cells(vote, share)])
        rows += [["", "", f"  {short(row[1])}", f"{row[2]:.4g}", *_cells(*row[3:])] for row in own[:_SOURCES_SHOWN]]
        if rest := own[_SOURCES_SHOWN:]:
            totals = (sum(row[column] for row in rest) for column in (3, 4))
            rows.append(["", "", f"  and {len(rest):,} more", "", *_cells(*totals)])
    yield table(rows)
    if hidden := len(found.values) - sum(bool(row[0]) for row in rows[1:]):
        yield f"  and {counted(hidden, 'more value')}"


def _cells(vote: float, share: float) -> list[str]:
    return [f"{vote:.4g}", f"{share:.1%}"]


def _goal(found: Explanation) -> str:
    if found.kind == "number":
        nearest = "another value" if found.target is None else _quoted(found.target)
        return f"make {nearest} the nearest to the answer"
    if found.target is not None:
        return f"make {_quoted(found.target)} {'accepted' if found.allows_several else 'win'}"
    goals = {"tie": "break the tie", "none": "make some value true", "accepted": "have an accepted value rejected"}
    return goals.get(found.kind) or f"make {_named(found.winners)} lose"


def _claiming(attempt: Attempt) -> str:
    if not attempt.other_claims:
        return f"claiming only {_quoted(attempt.value)}"
    others = counted(attempt.other_claims, "other claim")
    return f"claiming {_quoted(attempt.value)}, and {_ELSEWHERE[attempt.tactic]} in {others}"


def _overturn(found: Explanation) -> Iterator[str]:
    overturn = found.overturn
    if overturn.status in _NOT_SEARCHED:
        yield paragraph(_NOT_SEARCHED[overturn.status].format(target=_quoted(found.target)))
        return
    if overturn.count and overturn.by and overturn.winners is not None:
        fewer = f" With {overturn.count - 1:,}, that fails." if 0 < overturn.by.failed == overturn.count - 1 else ""
        yield paragraph(
            f"The fewest new sources found to {_goal(found)}: {overturn.count:,}, "
            f"{'each ' if overturn.count > 1 else ''}{_claiming(overturn.by)}. "
            f"Then {_outcome(found, overturn.winners)}.{fewer}"
            f"{' Fewer may do it in some other way.' if overturn.count > 1 else ''}"
        )
    else:
        yield paragraph(f"No new sources were found to {_goal(found)}.")
    if overturn.timed_out:
        yield f"The search ran out of time after {counted(overturn.reruns, 'rerun')}. A larger budget may find more."
    if failed := [each for each in overturn.attempts if each is not overturn.by and (each.failed or each.obstacle)]:
        yield "Tried in vain:"
        for attempt in failed:
            yield paragraph(f"up to {attempt.failed:,} {_claiming(attempt)}. {attempt.obstacle}".rstrip(), "  - ")


def as_json(found: Explanation) -> dict[str, Any]:
    claims = found.sources.iter_rows(named=True)
    values = [
        row | {"value": key_text(row["value"]), "sources": list(map(_source_json, islice(claims, row["support"])))}
        for row in found.values.iter_rows(named=True)
    ]
    return {
        "object": key_text(found.object),
        "algorithm": found.algorithm,
        "parameters": dict(found.parameters),
        "choice": found.choice or None,
        "kind": found.kind,
        "allows_several": found.allows_several,
        "winners": _winners_json(found, found.winners),
        "runner_up": _label_json(found.runner_up),
        "margin": found.margin,
        "belief_in_none": found.belief_in_none,
        "values": values,
        "target": _label_json(found.target),
        "overturn": _overturn_json(found, found.overturn),
        "notes": list(found.notes),
    }


def _label_json(label: Any) -> Any:
    return None if label is None else key_text(label)


def _source_json(row: dict[str, Any]) -> dict[str, Any]:
    return {"source": key_text(row["source"])} | {name: row[name] for name in ("trust", "vote", "share")}


def _winners_json(found: Explanation, winners: Sequence[Any]) -> list[Any]:
    return list(winners if found.kind == "number" else map(key_text, winners))


def _attempt_json(attempt: Attempt) -> dict[str, Any]:
    return vars(attempt) | {"value": key_text(attempt.value), "obstacle": attempt.obstacle or None}


def _overturn_json(found: Explanation, overturn: Overturn) -> dict[str, Any]:
    each_claims = None
    if (claims := overturn.claims) is not None:
        facts = claims.claim_facts[claims.claim_sources == len(claims.source_labels) - 1]
        each_claims = [list(map(key_text, claims.fact(fact))) for fact in facts.tolist()]
    return {
        "status": overturn.status,
        "count": overturn.count,
        "by": overturn.by and _attempt_json(overturn.by),
        "winners": None if overturn.winners is None else _winners_json(found, overturn.winners),
        "each_claims": each_claims,
        "attempts": list(map(_attempt_json, overturn.attempts)),
        "reruns": overturn.reruns,
        "timed_out": overturn.timed_out,
    }
