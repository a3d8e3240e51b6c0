"""One algorithm per module."""

from tdaxioms_engine.rules.priors import Prior
from tdaxioms_engine.rules.sums import Sums
from tdaxioms_engine.rules.unbounded_sums import UnboundedSums
from tdaxioms_engine.rules.voting import Voting
from tdaxioms_engine.rules.weighted_agreement import WeightedAgreement

__all__ = ["Prior", "Sums", "UnboundedSums", "Voting", "WeightedAgreement"]
