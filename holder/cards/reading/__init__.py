"""A file's bytes as cards: TOML, or rows of cells from CSV or a workbook."""
