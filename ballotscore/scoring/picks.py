"""Who was picked against who won. A forecaster with chances picks its favourite."""

from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

from ballotscore.election import Bools, Election, Subset
from ballotscore.overlap import shared_races
from ballotscore.scoring import rules
from ballotscore.scoring.leaderboard import leaderboard
from ballotscore.scoring.scores import CALLED, Scores

Picks = dict[int, tuple[str, ...]]


class Call(NamedTuple):
    forecaster: str
    rank: int | None
    races: int
    called: float
    shared_races: int
    shared_called: float | None
    """None if it lacks one of the shared races."""


class Pairing(NamedTuple):
    forecaster: str
    picked: str
    winner: str
    races: float
    """A tie of k counts 1/k for each of them."""


class Seats(NamedTuple):
    """On the forecaster's own decided races."""

    forecaster: str
    candidate: str
    races: int
    picked: float
    won: int
    error: float


class Upsets(NamedTuple):
    subset: str
    forecaster: str
    races: int
    expected: float
    actual: float


def favourites(election: Election) -> list[Picks]:
    """By forecaster and race."""
    found = []
    for forecaster, top in zip(election.forecasters, rules.favourites(election.p), strict=True):
        own: Picks = defaultdict(tuple)
        for race, index in np.argwhere(top).tolist():
            own[race] += (election.candidates[race][index],)
        found.append(own | forecaster.picks)
    return [dict(each) for each in found]


def common_races(election: Election) -> Bools:
    """Where the picks of as many contenders as possible can be compared."""
    everything, has = election.subsets[0].races, election.picked
    if (nearly := shared_races(election, has, everything)) is not None:
        return nearly
    field = has[election.among(has)]
    complete = field[:, election.decided].all(axis=1).sum()
    return (
        everything if complete > 1 or not field.all(axis=0).any() else np.asarray(field.all(axis=0))
    )


def calls(election: Election, scores: Scores, races: Bools) -> list[Call]:
    own = leaderboard(election, scores, election.subsets[0].races, by=CALLED)
    overall, count = {row.forecaster: row for row in own}, int((races & election.decided).sum())
    return [
        Call(
            row.forecaster,
            row.rank,
            whole.races,
            whole.scores[CALLED.name] or 0,
            count,
            row.scores[CALLED.name] if row.races == count else None,
        )
        for row in leaderboard(election, scores, races, by=CALLED)
        if (whole := overall[row.forecaster]).races
    ]


def pairings(election: Election, picks: list[Picks]) -> list[Pairing]:
    rows = []
    for name, own in zip(election.names, picks, strict=True):
        counts: dict[tuple[str, str], float] = defaultdict(float)
        for race, names in own.items():
            if winner := election.races[race].winner:
                for each in names:
                    counts[each, winner] += 1 / len(names)
        rows += [Pairing(name, *pair, races) for pair, races in sorted(counts.items())]
    return rows


def parties(election: Election, rows: list[Pairing]) -> list[str]:
    """Everyone who was picked or won, from the most wins down."""
    wins = Counter(race.winner for race in election.races)
    names = dict.fromkeys(
        [*election.listed, *(n for row in rows for n in (row.winner, row.picked))]
    )
    met = {name for row in rows for name in (row.picked, row.winner)}
    return sorted((name for name in names if name in met), key=lambda name: -wins[name])


def seats(election: Election, rows: list[Pairing]) -> list[Seats]:
    picked, won = (defaultdict[tuple[str, str], float](float) for _ in range(2))
    races: dict[str, float] = defaultdict(float)
    for row in rows:
        picked[row.forecaster, row.picked] += row.races
        won[row.forecaster, row.winner] += row.races
        races[row.forecaster] += row.races
    return [
        Seats(*key, round(races[name]), picked[key], round(won[key]), round(won[key]) - picked[key])
        for party in parties(election, rows)
        for name in races
        if (key := (name, party)) in picked or key in won
    ]


def missed_by_all(election: Election, scores: Scores) -> list[int]:
    """The races that at least two contenders forecast, or the only one, and that none called."""
    called = scores[CALLED.name][election.among(election.picked)]
    enough = (~np.isnan(called)).sum(axis=0) >= min(2, max(1, len(called)))
    return np.flatnonzero(enough & (np.nansum(called, axis=0) == 0)).tolist()


def upsets(election: Election, subsets: list[Subset]) -> list[Upsets]:
    """Expected: Σ (1 − the favourite's chance). Actual: the races that the favourite lost."""
    expected, actual = 1 - election.p.max(axis=2), 1 - rules.called(election.p, election.winner)
    return [
        Upsets(
            subset.name,
            name,
            int(races.sum()),
            *(x[f, races].sum().item() for x in (expected, actual)),
        )
        for subset in subsets
        for f, name in enumerate(election.names)
        if (races := subset.races & election.scored[f]).any()
    ]
