"""Where each component of the table stands on a page, and the drawing of that page."""
