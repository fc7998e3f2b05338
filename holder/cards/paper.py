"""Paper sizes, apart from the drawing code so that `--help` works without ReportLab."""

from holder.geometry import Box

PAPERS = {"a4": Box(0, 0, 210, 297), "letter": Box(0, 0, 215.9, 279.4)}
