from . import axioms, operators, strategies
from .axioms import AXIOMS, get_axiom
from .catalog.building import Build, build_catalog
from .catalog.contrast import Contrast, compare
from .catalog.exploration import Theorems, explore
from .catalog.reading import Catalog, read_catalog
from .catalog.relations import Entailment, entails, forces, impossible
from .catalog.removing import remove_from_catalog
from .data import (
    Accuracy,
    Claims,
    Difference,
    Errors,
    ReadOptions,
    Retrieval,
    Run,
    Synthetic,
    read_claims,
    synthesize,
    synthesize_scenario,
    write_table,
)
from .discovery.explaining import explain
from .discovery.explanation import Explanation
from .discovery.overturning import Attempt, Overturn
from .discovery.running import run
from .errors import (
    AxiomError,
    ContradictionError,
    InputError,
    NetworkError,
    OperatorError,
    RoundingWarning,
    RuleError,
    TdaxiomsError,
)
from .logic.axiom import Axiom, Witness
from .logic.definition import axiom
from .logic.formulas import Formula
from .logic.language import Ranked, called, compare_alike, decided_by, iff, implies, in_some_network, never_both
from .logic.terms import Fact, Node, Source
from .logic.words import in_words
from .network import Network
from .network_file import network_from_json, network_to_json, read_network, write_network
from .operators import OPERATORS, get_operator
from .operators.base import Operator
from .operators.functions import numeric_operator, ranking_operator
from .operators.rules import IterativeOperator, direct_operator, iterative_operator
from .pictures.drawing import animate, draw, plot_convergence
from .pictures.picture import Animation, Picture
from .questions.checking import assert_no_counterexample, check, profile
from .questions.scanning import Scan, scan
from .questions.verification import verify
from .ranking import Comparison, Ranking
from .rules import ClaimGraph, DirectRule, Prior, Scores, UpdateRule, Vector
from .search.listing import count_networks, networks
from .site.writing import write_site
from .verdicts.certificate import certificate, write_certificates
from .verdicts.proof import Basis, Proof
from .verdicts.result import Interrupted, Result, Smallest, Verdict
from .web.serving import serve

__all__ = [
    "AXIOMS",
    "OPERATORS",
    "Accuracy",
    "Animation",
    "Attempt",
    "Axiom",
    "AxiomError",
    "Basis",
    "Build",
    "Catalog",
    "ClaimGraph",
    "Claims",
    "Comparison",
    "ContradictionError",
    "Contrast",
    "Difference",
    "DirectRule",
    "Entailment",
    "Errors",
    "Explanation",
    "Fact",
    "Formula",
    "InputError",
    "Interrupted",
    "IterativeOperator",
    "Network",
    "NetworkError",
    "Node",
    "Operator",
    "OperatorError",
    "Overturn",
    "Picture",
    "Prior",
    "Proof",
    "Ranked",
    "Ranking",
    "ReadOptions",
    "Result",
    "Retrieval",
    "RoundingWarning",
    "RuleError",
    "Run",
    "Scan",
    "Scores",
    "Smallest",
    "Source",
    "Synthetic",
    "TdaxiomsError",
    "Theorems",
    "UpdateRule",
    "Vector",
    "Verdict",
    "Witness",
    "animate",
    "assert_no_counterexample",
    "axiom",
    "axioms",
    "build_catalog",
    "called",
    "certificate",
    "check",
    "compare",
    "compare_alike",
    "count_networks",
    "decided_by",
    "direct_operator",
    "draw",
    "entails",
    "explain",
    "explore",
    "forces",
    "get_axiom",
    "get_operator",
    "iff",
    "implies",
    "impossible",
    "in_some_network",
    "in_words",
    "iterative_operator",
    "network_from_json",
    "network_to_json",
    "networks",
    "never_both",
    "numeric_operator",
    "operators",
    "plot_convergence",
    "profile",
    "ranking_operator",
    "read_catalog",
    "read_claims",
    "read_network",
    "remove_from_catalog",
    "run",
    "scan",
    "serve",
    "strategies",
    "synthesize",
    "synthesize_scenario",
    "verify",
    "write_certificates",
    "write_network",
    "write_site",
    "write_table",
]
