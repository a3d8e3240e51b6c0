"""The generated catalog, the written proofs, and what has been published. Data only."""

from pathlib import Path

FOLDER = Path(__file__).parent
