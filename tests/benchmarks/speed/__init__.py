"""The daemon beside a bare asyncio loop and the Mission Pinball Framework: `make bench`."""
