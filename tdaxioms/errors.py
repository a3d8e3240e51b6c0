"""Errors about networks, operators and axioms."""

from tdaxioms_engine.errors import InputError, RuleError, TdaxiomsError, unknown_name

__all__ = [
    "AxiomError",
    "ContradictionError",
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


class ContradictionError(TdaxiomsError):
    """An axiom was shown both to hold and to fail, so no verdict can be given."""

    def __str__(self) -> str:
        operator, axiom = self.args
        return (
            f"{operator} was shown both to satisfy and to fail {axiom}. If it is your own rule, it may keep state "
            "between calls. Otherwise this is a fault in tdaxioms, or in a written proof: please report it."
        )


class RoundingWarning(UserWarning):
    """An operator returns floats, so its ties cannot be certified."""
