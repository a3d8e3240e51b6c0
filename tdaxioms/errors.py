"""Errors about networks, operators and axioms."""

from tdaxioms_engine.errors import InputError, RuleError, TdaxiomsError, unknown_name

__all__ = [
    "AxiomError",
    "InputError",
    "NetworkError",
    "OperatorError",
    "RoundingWarning",
    "RuleError",
    "TdaxiomsError",
    "TooLargeError",
    "unknown_name",
]


class NetworkError(InputError):
    """A network would break one of its invariants."""


class TooLargeError(InputError):
    """A network is past a stated limit."""


class OperatorError(TdaxiomsError):
    """An operator raised, or gave an answer that is not a ranking of its network."""


class AxiomError(TdaxiomsError):
    """An axiom is not a formula of the axiom language."""


class RoundingWarning(UserWarning):
    """An operator returns floats, so its ties cannot be certified."""
