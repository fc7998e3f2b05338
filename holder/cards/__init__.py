"""Decks: reading, checking and printing. Only printing needs the `cards` extra."""
