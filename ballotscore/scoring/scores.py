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


BOTH: Final = ("board", "race")
SCORES = [
    Score("log_total", _log, "higher", 2, "Log score, bits", "total", "log", BOTH),
    Score("log_mean", _log, "higher", 3, "Bits a race", per_race="log", shown=()),
    Score("brier", lambda g: rules.brier_score(g.p, g.winner), "lower", 4, "Brier", shown=BOTH),
    Score("bias", _error, "zero", 3, "Bias", per_race="error", shown=BOTH),
    Score("called", lambda g: rules.called(g.p, g.winner), "higher", 2, "Called", "count"),
    Score("log_loss", lambda g: -np.log(2) * _log(g), "lower", 4, "Log loss"),
]
NAMED = {score.name: score for score in SCORES}
RANKING, FALLBACK = NAMED["log_total"], NAMED["brier"]
"""What ranks go by, and what decides where that is −∞."""

Scores = dict[str, Floats]
"""`p_winner`, and each score by its name in one race, over forecasters and races."""


def score_races(election: Election, p: Floats, floor: float | None) -> Scores:
    first = np.where(election.on_ballot[:, 0] & bool(election.first), 1, np.nan)
    given = Given(np.where(election.decided[:, None], p, np.nan), election.winner, floor, first)
    functions = {score.race_name: score.function for score in SCORES}
    scores = {name: function(given) for name, function in functions.items()}
    return {"p_winner": rules.chance_of_winner(given.p, given.winner), **scores}
