"""Proofs about an operator for networks of every size, read off a trace of its rule."""
