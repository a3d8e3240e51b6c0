"""One algorithm per module."""

from tdaxioms_engine.rule import DirectRule, UpdateRule
from tdaxioms_engine.rules.average_log import AverageLog
from tdaxioms_engine.rules.crh import CRH
from tdaxioms_engine.rules.investment import Investment
from tdaxioms_engine.rules.pooled_investment import PooledInvestment
from tdaxioms_engine.rules.priors import Prior
from tdaxioms_engine.rules.sums import Sums
from tdaxioms_engine.rules.truthfinder import TruthFinder
from tdaxioms_engine.rules.unbounded_sums import UnboundedSums
from tdaxioms_engine.rules.voting import Voting
from tdaxioms_engine.rules.weighted_agreement import WeightedAgreement

RULES: dict[str, type[DirectRule | UpdateRule]] = {
    "voting": Voting,
    "weighted-agreement": WeightedAgreement,
    "sums": Sums,
    "unbounded-sums": UnboundedSums,
    "average-log": AverageLog,
    "investment": Investment,
    "pooled-investment": PooledInvestment,
    "truthfinder": TruthFinder,
    "crh": CRH,
}

__all__ = [
    "CRH",
    "RULES",
    "AverageLog",
    "Investment",
    "PooledInvestment",
    "Prior",
    "Sums",
    "TruthFinder",
    "UnboundedSums",
    "Voting",
    "WeightedAgreement",
]
