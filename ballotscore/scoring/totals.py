"""Forecasts of seats and of control. A total is one observation, so it has no test for luck."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ballotscore.election import Distribution, Election, Total, TotalForecast
from ballotscore.scoring import rules
from ballotscore.scoring.leaderboard import ranks
from ballotscore.scoring.votes import interval_score

LEVEL = 0.8
"""Of the interval that is taken from a distribution."""
_SLACK = 1e-9


class Result(NamedTuple):
    """One party's total, which is a range while races are open."""

    low: float
    high: float

    @property
    def final(self) -> float | None:
        return self.low if self.low == self.high else None


class TotalScore(NamedTuple):
    total: str
    candidate: str
    forecaster: str
    result: float | None
    estimate: float | None
    error: float | None
    low: float | None
    high: float | None
    level: float | None
    covered: bool | None
    interval_score: float | None
    crps: float | None
    p_control: float | None
    control_log: float | None
    control_brier: float | None
    percentile: float | None


class TotalError(NamedTuple):
    """Over several parties. Ranks are among those who gave the same ones."""

    total: str
    forecaster: str
    rank: int | None
    """Only for those who gave every party."""
    parties: int
    absolute_error: float
    shared_rank: int | None
    shared_parties: int
    shared_error: float | None
    """On the parties that every forecaster in the table gave."""


def name_of(election: Election, total: Total) -> str:
    return total.name or ("seats" if election.weights is None else "total")


def result(election: Election, total: Total, candidate: str) -> Result | None:
    """None for a party that the config's own result leaves out."""
    if total.given:
        return Result(*[total.given[candidate]] * 2) if candidate in total.given else None
    won = np.array([race.winner == candidate for race in election.races])
    low = total.held.get(candidate, 0) + float(election.worth[total.races & won].sum())
    return Result(low, low + float(election.worth[total.races & ~election.decided].sum()))


def has_control(election: Election, total: Total, candidate: str) -> bool | None:
    """None while an open race could change it. Of two parties, one has it if the other has not."""
    if candidate not in total.control:
        others = {*election.listed} - {candidate}
        if len(election.listed) != 2 or len(others) != 1 or not others <= total.control.keys():
            return None
        theirs = has_control(election, total, *others)
        return None if theirs is None else not theirs
    found, needed = result(election, total, candidate), total.control[candidate] - _SLACK
    return None if not found or found.low < needed <= found.high else found.low >= needed


def quantile(spread: Distribution, share: float) -> float:
    """The least value with that much of the distribution at or below it."""
    return float(spread.values[np.searchsorted(np.cumsum(spread.chances), share - _SLACK)])


def percentile(spread: Distribution, real: float) -> float:
    return float(spread.chances @ ((spread.values < real) + (spread.values == real) / 2))


def crps(spread: Distribution, real: float) -> float:
    """∫ (F(k) − 1[real ≤ k])² dk (Matheson and Winkler 1976); for whole numbers, a sum over k."""
    steps = np.unique(np.append(spread.values, real))
    below = np.searchsorted(spread.values, steps[:-1], side="right")
    cdf = np.append(0, np.cumsum(spread.chances))[below]
    return float(((cdf - (real <= steps[:-1])) ** 2 * np.diff(steps)).sum())


def total_scores(election: Election, total: Total) -> list[TotalScore]:
    return [_score(election, total, forecast) for forecast in total.forecasts]


def _score(election: Election, total: Total, forecast: TotalForecast) -> TotalScore:
    name, spread = forecast.candidate, forecast.distribution
    estimate, interval, chance = forecast.estimate, forecast.interval, forecast.control
    if spread:
        estimate = quantile(spread, 0.5) if estimate is None else estimate
        tail = (1 - LEVEL) / 2
        interval = interval or (quantile(spread, tail), quantile(spread, 1 - tail), LEVEL)
        if chance is None and name in total.control:
            enough = spread.values >= total.control[name] - _SLACK
            chance = float(spread.chances[enough].sum() / spread.chances.sum())
    found = result(election, total, name)
    real, won = found.final if found else None, has_control(election, total, name)
    covered = width = log = brier = None
    if interval and real is not None:
        covered = interval[0] <= real <= interval[1]
        low, high, point = map(np.array, (*interval[:2], real))
        width = float(interval_score(low, high, point, level=interval[2]))
    if chance is not None and won is not None:
        p, winner = np.array([chance, 1 - chance]), np.array(int(not won))
        log = float(rules.log_score(p, winner, floor=election.floor)) + 0.0
        brier = float(rules.brier_score(p, winner))
    return TotalScore(
        total=name_of(election, total),
        candidate=name,
        forecaster=forecast.forecaster,
        result=real,
        estimate=estimate,
        error=None if real is None or estimate is None else real - estimate,
        low=interval[0] if interval else None,
        high=interval[1] if interval else None,
        level=interval[2] if interval else None,
        covered=covered,
        interval_score=width,
        crps=crps(spread, real) if spread and real is not None else None,
        p_control=chance,
        control_log=log,
        control_brier=brier,
        percentile=percentile(spread, real) if spread and real is not None else None,
    )


def party_errors(election: Election, rows: list[TotalScore]) -> tuple[list[TotalError], list[str]]:
    """The mean absolute errors of those who gave several parties, and the parties that all gave."""
    errors: dict[str, dict[str, float]] = defaultdict(dict)
    for row in rows:
        if row.error is not None and row.candidate not in election.catch_alls:
            errors[row.forecaster][row.candidate] = abs(row.error)
    if not (errors := {name: own for name, own in errors.items() if len(own) > 1}):
        return [], []
    every = list(dict.fromkeys(party for own in errors.values() for party in own))
    shared = [party for party in every if all(party in own for own in errors.values())]
    ranked = np.array([election.forecasters[election.index[n]].ranked for n in errors])
    means = np.array([np.mean(list(own.values())) for own in errors.values()])
    common = np.array([np.mean([own[p] for p in shared] or [np.nan]) for own in errors.values()])
    complete = np.array([len(own) == len(every) for own in errors.values()])
    columns = (
        errors.items(),
        ranks(-means, ranked & complete),
        means,
        ranks(-common, ranked),
        common,
    )
    found = [
        TotalError(
            rows[0].total,
            name,
            rank,
            len(own),
            mean.item(),
            place,
            len(shared),
            error.item() if shared else None,
        )
        for (name, own), rank, mean, place, error in zip(*columns, strict=True)
    ]
    return sorted(
        found, key=lambda row: (row.rank is None, -row.parties, row.absolute_error)
    ), shared
