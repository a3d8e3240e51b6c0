"""A sphinx extension that writes the reference pages from the code.

A line `<!-- generated: NAME -->` in a page becomes the Markdown that `WRITERS[NAME]` yields.
"""

import inspect
import re
from argparse import Action, ArgumentParser, _SubParsersAction
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib import import_module
from pathlib import Path

from latex2mathml.converter import convert
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

import tdaxioms as td
from tdaxioms.cli.arguments import parser

_MARK = re.compile(r"^<!-- generated: (\w+) -->$", re.MULTILINE)
_LATE_STAGES = {"limit": "the limit", "eventual": "the ranking that all late rounds share"}
# A public name goes under the topic that has its module, or else the nearest package above that.
_TOPICS = {
    "Checking": ("tdaxioms.questions", "tdaxioms.verdicts", "tdaxioms.catalog.contrast"),
    "The catalog": ("tdaxioms.catalog.building", "tdaxioms.catalog.reading", "tdaxioms.site"),
    "Theorems": ("tdaxioms.catalog", "tdaxioms.theorems"),
    "Networks": ("tdaxioms.network", "tdaxioms.network_file", "tdaxioms.search", "tdaxioms.strategies"),
    "Operators": (
        *("tdaxioms.operators", "tdaxioms.ranking", "tdaxioms_engine.graph", "tdaxioms_engine.vector"),
        *("tdaxioms_engine.rule", "tdaxioms_engine.rules"),
    ),
    "Axioms": ("tdaxioms.axioms", "tdaxioms.logic"),
    "Real data": ("tdaxioms.discovery", "tdaxioms_engine"),
    "Pictures and the workbench": ("tdaxioms.pictures", "tdaxioms.web"),
    "Errors": ("tdaxioms.errors", "tdaxioms_engine.errors"),
    "Other": ("tdaxioms",),
}
# What public names take, return or inherit from, though `td` does not export it.
_UNEXPORTED = (
    "tdaxioms.questions.checking.Options",
    "tdaxioms.questions.verification.Verification",
    "tdaxioms.verdicts.result.Effort",
    "tdaxioms.verdicts.scope.Scope",
    "tdaxioms.ranking.Order",
    "tdaxioms.catalog.relations.Bounds",
    "tdaxioms.theorems.bounded.impossibility.Impossibility",
    "tdaxioms.theorems.bounded.evidence.Evidence",
    "tdaxioms.logic.axiom.UniversalAxiom",
    "tdaxioms.logic.terms.NodeSet",
    "tdaxioms_engine.rule.Rule",
    "tdaxioms.strategies.networks",
)


def commands() -> Iterator[str]:
    [choices] = [action.choices for action in parser()._actions if isinstance(action, _SubParsersAction)]
    rows = [(f"[`{name}`](#tdaxioms-{name})", _escaped(one.description or "")) for name, one in choices.items()]
    yield _table(("command", "does"), rows)
    for command in choices.values():
        yield from _command(command, depth=2)


def _command(command: ArgumentParser, depth: int) -> Iterator[str]:
    summary = command.description or ""
    yield f"{'#' * depth} {command.prog}"
    yield _escaped(summary[:1].upper() + summary[1:]) + "." * bool(summary)
    inner = [action for action in command._actions if isinstance(action, _SubParsersAction)]
    for group in command._action_groups:
        actions = [action for action in group._group_actions if action.dest != "help" and action not in inner]
        if actions:
            yield _escaped(group.description or "")
            rows = [(_spellings(command, action), _escaped(action.help or "")) for action in actions]
            yield _table((group.title or "", "meaning"), rows)
    for action in inner:
        for subcommand in action.choices.values():
            yield from _command(subcommand, depth + 1)


def _spellings(command: ArgumentParser, action: Action) -> str:
    """Such as `-a`, `--operator OPERATOR`. argparse has no public way to spell an option's values."""
    values = command._get_formatter()._format_args(action, action.dest.upper()) if action.nargs != 0 else ""
    *short, last = action.option_strings or [""]
    return ", ".join(f"`{spelling.strip()}`" for spelling in [*short, f"{last} {values}".replace(",", ", ")])


def operators() -> Iterator[str]:
    for name, operator in td.OPERATORS.items():
        settings = [f"`{key}={value}`" for key, value in operator.settings.to_json().items()]
        yield f"## {name}"
        yield _escaped(inspect.getdoc(operator.definition) or "")
        yield f":Id: `{operator.id}`\n:Stage: {_stage(operator)}\n:Parameters: {', '.join(settings) or 'none'}"


def _stage(operator: td.Operator) -> str:
    if operator.obstacle:
        return f"none, as {operator.obstacle}"
    if isinstance(operator, td.IterativeOperator):
        return f"round {operator.stage}" if isinstance(operator.stage, int) else _LATE_STAGES[operator.stage]
    return "it has no rounds"


def axioms() -> Iterator[str]:
    for family in _families():
        yield f"## {family.rpartition('.')[2].capitalize()} axioms"
        yield _escaped(import_module(family).__doc__ or "")
        for axiom in vars(import_module(family)).values():
            if isinstance(axiom, td.Axiom):
                yield from _axiom(axiom, family)


def _families() -> list[str]:
    modules = [module for module in vars(td.axioms).values() if inspect.ismodule(module)]
    homes = {axiom: m.__name__ for m in modules for axiom in vars(m).values() if isinstance(axiom, td.Axiom)}
    return list(dict.fromkeys(homes[axiom] for axiom in td.AXIOMS.values()))


def _axiom(axiom: td.Axiom, family: str) -> Iterator[str]:
    formulas = td.in_words(axiom, latex=True)
    yield f"### {axiom.id}"
    yield f"**{_escaped(axiom.statement)}** ({axiom.cites}) {_escaped(axiom.details)}"
    for words, latex in zip(td.in_words(axiom), formulas, strict=True):
        yield _escaped(words)
        # MathML needs no script from the internet, as MathJax would.
        yield f'<div class="formula">{convert(latex)}</div>'
    yield "<details><summary>LaTeX</summary>"
    yield "\n".join(["```latex", *formulas, "```"])
    yield "</details>"
    yield "<details><summary>Definition</summary>"
    yield f"```{{literalinclude}} /../{family.replace('.', '/')}.py\n:pyobject: {axiom.id.replace('-', '_')}\n```"
    yield "</details>"


def api() -> Iterator[str]:
    by_topic: dict[str, list[str]] = {topic: [] for topic in _TOPICS}
    for path in [*(f"tdaxioms.{name}" for name in sorted(td.__all__, key=_functions_first)), *_UNEXPORTED]:
        module, _, name = path.rpartition(".")
        member = getattr(import_module(module), name)
        if inspect.isclass(member) or inspect.isfunction(member):
            by_topic[_topic(member.__module__)].append(f".. auto{_kind(member)}:: {path}{_options(member)}")
    for topic, directives in by_topic.items():
        if directives:
            yield f"## {topic}"
            yield "```{eval-rst}\n" + "\n\n".join(directives) + "\n```"


def _functions_first(name: str) -> tuple[bool, str]:
    return not name.islower(), name


def _topic(module: str) -> str:
    topics = {home: topic for topic, homes in _TOPICS.items() for home in homes}
    return topics[module] if module in topics else _topic(module.rpartition(".")[0])


def _kind(member: object) -> str:
    if not inspect.isclass(member):
        return "function"
    return "exception" if issubclass(member, BaseException) else "class"


def _options(member: object) -> str:
    has_our_base = inspect.isclass(member) and member.__mro__[1].__module__.startswith("tdaxioms")
    return "\n   :show-inheritance:" * has_our_base


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines)


def _escaped(text: str) -> str:
    """Plain text as Markdown. What is in backticks stays code."""
    return re.sub(r"(`[^`]*`)|([*_<\[\\])", lambda found: found[1] or f"\\{found[2]}", text)


WRITERS: dict[str, Callable[[], Iterator[str]]] = {
    writer.__name__: writer for writer in (commands, operators, axioms, api)
}


def _fill(app: Sphinx, page: str, source: list[str]) -> None:
    source[0] = _MARK.sub(lambda mark: "\n\n".join(WRITERS[mark[1]]()), source[0])


def _generated_pages(app: Sphinx, environment: BuildEnvironment, *changes: set[str]) -> list[str]:
    """They are read at every build, since sphinx cannot tell that the code has changed."""
    pages = {page: Path(environment.doc2path(page)) for page in environment.found_docs}
    return [page for page, path in pages.items() if _MARK.search(path.read_text(encoding="utf-8"))]


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("source-read", _fill)
    app.connect("env-get-outdated", _generated_pages)
    return {"parallel_read_safe": True}
