"""Building, reading and verifying the catalog of every built-in operator against every axiom."""
