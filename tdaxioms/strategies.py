"""Hypothesis strategies for users' own tests."""

from tdaxioms.search.strategies import networks

__all__ = ["networks"]
