"""Arguments for networks of every size: impossibility, implication, and proofs about operators."""
