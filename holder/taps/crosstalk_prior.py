"""What a pair of seats' crosstalk is likely to be, from everything heard of the other pairs.

It is the table's own level, plus the listening sensor's gain, less that of the tapper's sensor.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from holder.taps.hearing import Hearing, bounded_above, normal_cdf

PAIR_SD_DB = 3.3
GAIN_SD_DB = 3.3

_LOUDEST_TABLE_DB = -7.0
_ANY_PAIR_SD_DB = 5.5
_MOST_DOUBT_DB = 3.0
_TABLE_LEVELS_DB = (-4, -7, -10, -13, -16, -20, -24, -28, -33, -40)
_ISOLATED_LEVELS_DB = (-50, -60, -70)
_ROUNDS = 3

Pairs = Mapping[tuple[int, int], Hearing]


class Prior(NamedTuple):
    table_db: float
    table_sd_db: float
    gains_db: list[float]
    gain_variances: list[float]

    def of_pair(self, tapper: int, sensor: int) -> tuple[float, float]:
        """The mean and the variance, for seats counted from 0."""
        mean_db = self.table_db + self.gains_db[sensor] - self.gains_db[tapper]
        doubt = self.gain_variances[tapper] + self.gain_variances[sensor] + self.table_sd_db**2
        return mean_db, PAIR_SD_DB**2 + doubt


def fit_prior(pairs: Pairs, loudness_db: Sequence[float]) -> Prior:
    """`loudness_db` is how each seat's taps compare with everyone's: a hint at its gain."""
    prior = Prior(*_table_level(pairs), list(loudness_db), [GAIN_SD_DB**2] * len(loudness_db))
    if any(pair.heard for pair in pairs.values()):
        for _ in range(_ROUNDS):
            prior = _with_better_gains(prior, pairs, loudness_db)
    return prior


def _table_level(pairs: Pairs) -> tuple[float, float]:
    heard = [pair.level_db for pair in pairs.values() if pair.heard]
    bounds = [pair.below_db for pair in pairs.values() if pair.silent and not pair.heard]
    if not heard and not bounds:
        return _LOUDEST_TABLE_DB, 8.0
    levels_db = _TABLE_LEVELS_DB if heard else _TABLE_LEVELS_DB + _ISOLATED_LEVELS_DB
    weights = [
        math.prod(0.001 + math.exp(-0.5 * ((db - mean) / _ANY_PAIR_SD_DB) ** 2) for db in heard)
        * math.prod(0.01 + normal_cdf((db - mean) / _ANY_PAIR_SD_DB) for db in bounds)
        for mean in levels_db
    ]
    total = sum(weights)
    shares = [(weight / total, db) for weight, db in zip(weights, levels_db, strict=True)]
    mean_db = sum(share * db for share, db in shares)
    # One seat's taps alone cannot tell a quiet table from a keen sensor at that seat.
    rows = len({tapper for (tapper, _), pair in pairs.items() if pair.heard})
    doubt = sum(share * (db - mean_db) ** 2 for share, db in shares)
    doubt += GAIN_SD_DB**2 / rows if rows else 0
    return mean_db, math.sqrt(doubt) if rows else min(math.sqrt(doubt), _MOST_DOUBT_DB)


def _with_better_gains(prior: Prior, pairs: Pairs, loudness_db: Sequence[float]) -> Prior:
    gains_db, variance = prior.gains_db, PAIR_SD_DB**2
    weights = [variance / GAIN_SD_DB**2] * len(gains_db)
    pulls = [w * (hint - db) for w, hint, db in zip(weights, loudness_db, gains_db, strict=True)]
    for (tapper, sensor), pair in pairs.items():
        mean_db = prior.table_db + gains_db[sensor] - gains_db[tapper]
        if pair.heard:
            weight = 1 / (1 + ((pair.level_db - mean_db) / (4 * PAIR_SD_DB)) ** 4)
            pull = weight * (pair.level_db - mean_db)
        elif pair.silent:
            bounded_db, left = bounded_above(mean_db, variance, pair.below_db)
            weight, pull = 1 - left / variance, bounded_db - mean_db
        else:
            continue
        for seat, sign in ((sensor, 1), (tapper, -1)):
            pulls[seat] += sign * pull
            weights[seat] += weight
    # Every gain moves at once, so a whole step would overshoot.
    moved = [db + 0.7 * pull / w for db, pull, w in zip(gains_db, pulls, weights, strict=True)]
    return prior._replace(gains_db=moved, gain_variances=[variance / w for w in weights])
