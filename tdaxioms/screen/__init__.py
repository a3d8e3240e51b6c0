"""Sound rankings of whole batches. What a screen cannot prove it leaves undecided, for exact arithmetic."""
