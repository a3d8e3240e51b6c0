"""Building, reading and verifying catalogs: tables of operators against axioms, with the evidence in each cell."""
