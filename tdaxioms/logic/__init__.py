"""The language that axioms are written in, and its readers."""
