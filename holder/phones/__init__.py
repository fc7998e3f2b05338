"""Phones and a table screen, as a front end of the match. Imported only when it is used.

    page -> server -> room -> match -> room -> scene -> page

`laptop` and `on_holder` each put that together. Only they, `server` and the two `_api` modules know
of HTTP. The rest takes text and times, and runs on any clock.
"""

__all__: list[str] = []
