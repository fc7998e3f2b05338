"""Fitting text to a card, in any script. Checking and printing both use it."""
