"""Certified numbers: a tie is an identity of forms, and a strict comparison a gap between intervals."""
