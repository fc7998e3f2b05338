"""How a holder is wired and built. `python -m wiring` regenerates the diagrams and tables."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
