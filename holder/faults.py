"""Logging faults so that a flapping part cannot flood the log."""

import logging
from collections.abc import Mapping

from holder.board.api import Clock

_log = logging.getLogger(__name__)
_QUIET_US = 300_000_000


class FaultLog:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._quiet_until_us: dict[str, int] = {}
        self._logged: set[str] = set()
        self.parts: frozenset[str] = frozenset()

    def update(self, causes: Mapping[str, str]) -> list[str]:
        """Take every faulty part with its cause, and return those that are news."""
        if causes.keys() == self.parts:
            return []
        now_us = self._clock.now_us()
        for part in sorted(self._logged - causes.keys()):
            self._logged.remove(part)
            _log.info("%s works again", part)
        failed = sorted(causes.keys() - self.parts)
        news = [part for part in failed if now_us >= self._quiet_until_us.get(part, now_us)]
        for part in news:
            self._logged.add(part)
            self._quiet_until_us[part] = now_us + _QUIET_US
            _log.warning("%s is faulty: %s", part, causes[part])
        self.parts = frozenset(causes)
        return news
