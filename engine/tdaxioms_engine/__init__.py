"""Truth-discovery rules, each written once over the primitives of `ClaimGraph`."""
