"""Real datasets: reading them in whatever form they come, and numbering their labels."""
