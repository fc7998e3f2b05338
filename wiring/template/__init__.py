"""The 1:1 cutting template for the holder. `python -m wiring.template` regenerates its PDF."""
