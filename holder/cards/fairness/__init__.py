"""Whether a clue gives its card away, or a card comes twice."""
