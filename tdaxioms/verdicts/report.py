"""Results and rankings as text for a person."""

import textwrap
from collections.abc import Iterable, Sequence

from tdaxioms.labels import Label, counted, label_text
from tdaxioms.logic.axiom import ExistentialAxiom, UniversalAxiom, Witness
from tdaxioms.logic.exact_reading import Rank
from tdaxioms.logic.explanation import explain, network_names
from tdaxioms.logic.words import in_words
from tdaxioms.network import Network
from tdaxioms.ranking import Order, Ranking
from tdaxioms.text import numbered, paragraph, table
from tdaxioms.verdicts.proof import Basis, Proof
from tdaxioms.verdicts.result import Result, Smallest, Verdict

FLOAT_ADVICE = (
    "The operator uses floats, so rounding may decide its ties. A tie counts only where the function could "
    "be run again in exact arithmetic, and a gap of rounding size is undecided. Return whole numbers, "
    "Fractions or sympy numbers, or write a rule, to have every comparison certified."
)
OPEN_IS_NO_PROOF = "Open means that neither a proof nor a witness was found."


def float_advice(obstacle: str) -> str:
    return FLOAT_ADVICE + (f" The exact run was stopped by: {obstacle}." if obstacle else "")


_LABELS = {
    Basis.MACHINE_CHECKED: (
        "This is a machine-checked proof for networks of every size: the machine checked the conditions of "
        "model-written lemmas."
    ),
    Basis.DEDUCED: "This is deduced from machine-checked results, for networks of every size.",
    Basis.WRITTEN: "This rests on a written proof for every size, which is model-written and not machine-checked.",
}


def full_report(result: Result) -> str:
    operator, axiom = result.operator, result.axiom
    if operator.obstacle:
        return f"{axiom.id} does not apply to {operator.id}\n\n{paragraph(operator.obstacle, '  ')}"
    headline = {
        Verdict.FAILS: f"{operator} fails {axiom.id}",
        Verdict.HOLDS: f"{axiom.id} holds for {operator}",
        Verdict.OPEN: f"{axiom.id} is open for {operator}",
    }[result.verdict]
    blocks = [paragraph(axiom.statement or " ".join(in_words(axiom)))]
    if result.witness:
        blocks += _evidence(result, result.witness, operator.rank)
    if result.proof:
        blocks += [_link(link, is_alone=not result.proof.premises) for link in result.proof.chain]
    blocks.append(paragraph(account(result, what_is_sought(result))))
    if result.seen_in_floats and not result.witness:
        blocks.append("This violation was seen only in floats, and rounding may have caused it:")
        blocks += _evidence(result, result.seen_in_floats, lambda network: operator.rank(network).at_face_value())
    if result.effort.used_floats:
        caution = " A clear gap counts, though steps such as rescaling can magnify rounding into one."
        blocks.append(paragraph(float_advice(result.effort.obstacle) + caution * (result.witness is not None)))
    return "\n\n".join([headline, *(textwrap.indent(block, "  ") for block in blocks)])


def profile_report(results: Sequence[Result]) -> str:
    """A line for each axiom."""
    if obstacle := results[0].operator.obstacle:
        return f"{results[0].operator.id}: {Verdict.NOT_APPLICABLE}\n\n{paragraph(obstacle, '  ')}"
    rows = [[result.axiom.id, result.verdict, brief(result)] for result in results]
    notes = [f"Size is nodes plus claims. {OPEN_IS_NO_PROOF} Name an axiom to see its evidence."]
    if scope := results[0].scope:
        notes += [f"Networks searched: {scope}."] if str(scope) else []
        if not results[0].operator.is_symmetric:
            notes.append('"Smallest" and "up to size" assume that the operator is symmetric.')
    if any(result.effort.interrupted for result in results):
        notes.append("The search was interrupted." if scope else "A check that did not finish needs a larger budget.")
    if any(result.effort.used_floats for result in results):
        notes.append(float_advice(results[-1].effort.obstacle))
    return f"{results[0].operator}\n\n{textwrap.indent(table(rows), '  ')}\n\n{paragraph(' '.join(notes))}"


def ranked_network(network: Network, ranking: Ranking) -> str:
    """Sources with their claims and facts with their objects, each from the top of its ranking down."""

    def rows(order: Order, detail: dict[Label, str]) -> Iterable[list[str]]:
        for place, tier in enumerate(reversed(order.tiers), start=1):
            for node in tier:
                yield [str(place), label_text(node), detail[node], str(ranking.scores.get(node, ""))]

    claims = {source: network.describe_claims(source) for source in network.sources}
    about = {fact: f"about {label_text(network.object_of(fact))}" for fact in network.facts}
    trust, belief = ("trust", "belief") if ranking.scores else ("", "")
    lines = [
        table(
            [
                ["rank", "source", "", trust],
                *rows(ranking.source_order, claims),
                ["rank", "fact", "", belief],
                *rows(ranking.fact_order, about),
            ]
        )
    ]
    if bare := [label_text(x) for x in network.objects if not network.facts_about(x)]:
        lines.append(f"objects without facts: {', '.join(bare)}")
    if pairs := sorted(" and ".join(sorted(map(label_text, pair))) for pair in ranking.undecided):
        more = f"; and {len(pairs) - 10:,} more pairs" if len(pairs) > 10 else ""
        lines.append(paragraph(f"undecided: {'; '.join(pairs[:10])}{more}"))
    return "\n".join(lines)


def _evidence(result: Result, witness: Witness, rank: Rank) -> list[str]:
    named = dict(zip(network_names(result.axiom, witness), witness.networks, strict=True))
    networks = [
        f"Network {name}\n{textwrap.indent(ranked_network(network, rank(network)), '  ')}"
        for name, network in named.items()
    ]
    return [*networks, "\n".join(paragraph(reason, "- ") for reason in explain(result.axiom, rank, witness))]


def _link(link: Proof, *, is_alone: bool) -> str:
    heading = "Proof" if is_alone else f"{link.axiom} {'holds' if link.holds else 'fails'} ({link.kind})"
    return f"{heading}\n{textwrap.indent(numbered(link.steps), '  ')}"


def _size(result: Result) -> int:
    assert isinstance(result.axiom, UniversalAxiom)
    assert result.witness
    return result.axiom.size(result.witness)


def what_is_sought(result: Result) -> str:
    return "witness" if isinstance(result.axiom, ExistentialAxiom) else "counterexample"


def _is_scope_exhausted(result: Result) -> bool:
    largest = result.scope and result.scope.largest_size
    return bool(largest and result.effort.exhausted_size >= largest)


def account(result: Result, sought: str) -> str:
    """How small the witness is or, without one, what was tried."""
    return " ".join(filter(None, _account(result, sought)))


def _account(result: Result, sought: str) -> Iterable[str]:
    effort, scope = result.effort, result.scope
    if effort.interrupted and scope:
        yield "The search was interrupted."
    if effort.stalled:
        yield f"When the budget ended, the operator had still not answered for {effort.stalled}."
    if result.note and effort.examined:
        yield result.note
    elif result.proof and not result.witness:
        yield _LABELS[result.proof.basis]
        yield from _coverage(result) if effort.examined else ()
        if not effort.examined:
            return
    elif result.verdict is Verdict.HOLDS:
        yield "The axiom asks only that such networks exist, so this proves it."
    elif result.verdict is Verdict.FAILS:
        yield (
            _smallest(result, sought) if scope else "The violation lies in what was given, which was not made smaller."
        )
    else:
        if scope is None:
            unfinished = "The check did not finish. It needs a larger budget, or a smaller network."
            yield f"No {sought} was found in what was given." if effort.examined else unfinished
            yield "The networks share no part that the axiom is about." if effort.applicable == 0 else ""
            yield "Some comparisons that matter are undecided." if effort.undecided else ""
            return
        yield f"No {sought} was found, which proves nothing about other networks."
        yield "Nor was a proof found." if result.axiom.clauses else ""
        yield from _coverage(result)
    if scope and str(scope):
        yield f"Networks searched: {scope}."


def _smallest(result: Result, sought: str) -> str:
    size = f"It has size {_size(result)} (nodes plus claims)"
    among = " among the networks searched" if str(result.scope) else ""
    match result.smallest:
        case Smallest.PROVED:
            return f"{size}, proved smallest{among}: every smaller network was examined."
        case Smallest.IF_SYMMETRIC:
            why = "every smaller network was examined under one naming"
            return f"{size}, smallest{among} if the operator is symmetric: {why}."
        case Smallest.LOCAL:
            return f"{size}, and is only locally smallest: no single removal leaves a {sought}."
    return f"{size}. " + ("A deduction led to it." if result.proof else "The search ended before making it smallest.")


def _coverage(result: Result) -> Iterable[str]:
    effort = result.effort
    parts = []
    if _is_scope_exhausted(result):
        parts.append("every one within the bounds, up to renaming")
    elif effort.exhausted_size:
        parts.append(f"every one up to size {effort.exhausted_size} (nodes plus claims), up to renaming")
    if effort.sampled:
        parts.append(f"{effort.sampled:,} drawn at random")
    yield f"The search examined {counted(effort.examined, 'network')}" + (
        f", among them {', and '.join(parts)}." if parts else "."
    )
    if result.swept:
        yield f"They include every one that fits in the shape {result.swept.shape}: {result.swept}."
    if effort.climbed:
        yield f"Guided search also scored {effort.climbed:,} in floats."
    if effort.out_of_keys and not _is_scope_exhausted(result):
        yield "The sweep stopped short, as this axiom must remember the networks seen and had no room for more."
    if effort.exhausted_size and not result.operator.is_symmetric:
        yield "One naming stands for all only if the operator is symmetric."
    if effort.applicable == 0 and effort.examined:
        yield "The axiom's premise never applied, so the search says nothing about it."
    elif effort.applicable is not None and result.axiom.clauses:
        yield f"The axiom's premise applied in {effort.applicable:,}."
    yield f"It left {effort.undecided:,} undecided." if effort.undecided else "None was undecided."


def brief(result: Result) -> str:
    effort = result.effort
    if result.operator.obstacle:
        return result.operator.obstacle
    if result.proof and not result.witness:
        sources = ", ".join(premise.axiom for premise in result.proof.premises)
        return f"proof: {result.basis}" + (f", from {sources}" if sources else "")
    if result.verdict is Verdict.HOLDS:
        return "shown by witnesses"
    if result.verdict is Verdict.FAILS:
        label = {Smallest.LOCAL: ", locally smallest", None: ""}.get(result.smallest, ", smallest")
        return f"counterexample of size {_size(result)}{label}"
    if result.scope is None:
        parts = [f"no {what_is_sought(result)} found here" if effort.examined else "did not finish"]
    else:
        parts = [f"no {what_is_sought(result)} in {counted(effort.examined, 'network')}"]
        if effort.exhausted_size:
            parts.append(
                "all within the bounds" if _is_scope_exhausted(result) else f"all up to size {effort.exhausted_size}"
            )
        if result.swept:
            parts.append(f"all in {result.swept.shape}")
    if effort.applicable == 0 and effort.examined:
        parts.append("premise never applied")
    if effort.stalled:
        parts.append("the operator did not answer in time")
    if effort.undecided:
        parts.append(f"{effort.undecided:,} undecided")
    if result.seen_in_floats or "only in floats" in result.note:
        parts.append("a violation seen only in floats")
    return ", ".join(parts)
