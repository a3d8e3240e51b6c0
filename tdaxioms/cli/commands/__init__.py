"""One module for each command, with a `run` that returns the exit status."""
