"""Looking for counterexamples and witnesses."""
