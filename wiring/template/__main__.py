"""Draws the cutting template again."""

import argparse

from holder.files import replace_atomically
from wiring.template.pages import TEMPLATE_PDF, make_template

argparse.ArgumentParser(
    prog="python -m wiring.template", description=f"Regenerate {TEMPLATE_PDF.name}."
).parse_args()
replace_atomically(TEMPLATE_PDF, make_template())
print(f"Wrote {TEMPLATE_PDF}")
