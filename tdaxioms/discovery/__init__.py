"""Truth discovery on real data. Nothing here imports the theory's libraries, unless a user's operator does."""
