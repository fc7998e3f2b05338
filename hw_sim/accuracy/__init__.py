"""Trials of the tap detectors on modelled tables: `python -m hw_sim.accuracy`."""

__all__: list[str] = []
