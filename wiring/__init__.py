"""How a holder is wired and built. `python -m wiring` regenerates the diagrams and tables."""
