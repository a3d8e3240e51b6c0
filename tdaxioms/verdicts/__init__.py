"""Verdicts with their evidence: as values, as text, and as certificates that can be replayed."""
