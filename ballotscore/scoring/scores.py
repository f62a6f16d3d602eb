"""The list of scores. Tables, commands, pages and the explorer all read it, by name."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final, Literal, NamedTuple

import numpy as np

from ballotscore.election import Election, Floats, Ints
from ballotscore.scoring import rules


class Given(NamedTuple):
    """What a score is computed from. `p` is NaN where there is nothing to score."""

    p: Floats
    winner: Ints
    floor: float | None
    first: Floats
    """By race: 1 where the first candidate stands, and NaN elsewhere."""
    picks: Floats | None = None
    """Where there is a pick, the share of it that went to the winner."""


@dataclass(frozen=True)
class Score:
    name: str
    function: Callable[[Given], Floats]
    direction: Literal["higher", "lower", "zero"]
    """Which way is better. A score that is best at zero is written with its sign."""
    digits: int
    label: str
    """For the site, unless words.yml has `score.NAME`."""
    summary: Literal["mean", "total", "count"] = "mean"
    """A total is the mean times the races, so that it can be weighted. A count never is."""
    per_race: str = ""
    """Its name in one race, if that is another."""
    shown: tuple[Literal["board", "race"], ...] = ("board",)
    """The site's tables that have a column for it."""

    @property
    def race_name(self) -> str:
        return self.per_race or self.name

    @property
    def sign(self) -> int:
        return 1 if self.direction == "higher" else -1


def _log(given: Given) -> Floats:
    return rules.log_score(given.p, given.winner, floor=given.floor)


def _error(given: Given) -> Floats:
    return rules.signed_error(given.p, given.winner)[..., 0] * given.first


def _called(given: Given) -> Floats:
    favourites = rules.called(given.p, given.winner)
    if given.picks is None:
        return favourites
    return np.where(np.isnan(given.picks), favourites, given.picks)


BOTH: Final = ("board", "race")
SCORES = [
    Score("log_total", _log, "higher", 2, "Log score, bits", "total", "log", BOTH),
    Score("log_mean", _log, "higher", 3, "Bits a race", per_race="log", shown=()),
    Score("brier", lambda g: rules.brier_score(g.p, g.winner), "lower", 4, "Brier", shown=BOTH),
    Score("bias", _error, "zero", 3, "Bias", per_race="error", shown=BOTH),
    Score("called", _called, "higher", 2, "Called", "count"),
    Score("log_loss", lambda g: -np.log(2) * _log(g), "lower", 4, "Log loss"),
]
NAMED = {score.name: score for score in SCORES}
LOG, CALLED, FALLBACK = NAMED["log_total"], NAMED["called"], NAMED["brier"]
"""The fallback decides where log scores are −∞."""

Scores = dict[str, Floats]
"""`p_winner`, and each score by its name in one race, over forecasters and races."""


def ranking(election: Election) -> Score:
    return LOG if election.rank_by == "log" else NAMED[election.rank_by]


def applicable(election: Election) -> list[Score]:
    """A pick has no score but `called`."""
    return SCORES if election.covered.any() or not election.has_picks else [CALLED]


def score_picks(election: Election) -> Floats:
    found = np.full(election.covered.shape, np.nan)
    for row, forecaster in zip(found, election.forecasters, strict=True):
        for race, names in forecaster.picks.items():
            if winner := election.races[race].winner:
                row[race] = names.count(winner) / len(names)
    return found


def score_races(
    election: Election, p: Floats, floor: float | None, picks: Floats | None = None
) -> Scores:
    first = np.where(election.on_ballot[:, 0] & bool(election.first), 1, np.nan)
    p = np.where(election.decided[:, None], p, np.nan)
    given = Given(p, election.winner, floor, first, picks)
    functions = {score.race_name: score.function for score in SCORES}
    scores = {name: function(given) for name, function in functions.items()}
    return {"p_winner": rules.chance_of_winner(given.p, given.winner), **scores}
