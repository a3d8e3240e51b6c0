"""Implication between axioms for networks of every size, by first-order refutation over unbounded sorts."""
