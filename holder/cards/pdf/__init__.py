"""Drawing the pages that `printing` puts together."""
