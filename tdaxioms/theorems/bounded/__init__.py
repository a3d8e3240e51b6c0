"""What axioms ask of an unknown operator on finitely many networks."""
