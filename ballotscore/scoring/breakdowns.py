"""The scores cut other ways: by miss, by race against a rival, by party and by rating."""

import re
from collections import Counter, defaultdict
from statistics import fmean
from typing import NamedTuple

import numpy as np

from ballotscore.election import Bools, Election, Floats
from ballotscore.scoring.leaderboard import TIE, mean
from ballotscore.scoring.rules import signed_error
from ballotscore.scoring.scores import Score, Scores
from ballotscore.text.names import natural


class PartyBias(NamedTuple):
    forecaster: str
    candidate: str
    races: int
    expected: float
    won: int
    bias: float


class RatingRecord(NamedTuple):
    forecaster: str
    rating: str
    races: int
    candidate: str
    won: int


def largest_misses(scores: Scores, among: Bools, count: int) -> list[tuple[int, int]]:
    """The forecasters and races with the least probability on the winner."""
    chance = np.where(among[:, None], scores["p_winner"], np.nan)
    order = np.argsort(chance, axis=None, kind="stable")[:count]
    indices = zip(*np.unravel_index(order, chance.shape), strict=True)
    return [(int(f), int(r)) for f, r in indices if chance[f, r] < 1]


def margins(election: Election, scores: Scores) -> Floats:
    """By forecaster and race: how much more it gave the winner than every other contender did."""
    chances = scores["p_winner"]
    given = np.nan_to_num(np.where(election.contenders[:, None], chances, -1), nan=-1)
    ordered: Floats = np.sort(np.vstack([given, np.full((2, given.shape[1]), -1)]), axis=0)
    rival = np.where(given == ordered[-1], ordered[-2], ordered[-1])
    return np.asarray(chances - np.where(rival < 0, np.nan, rival))


def strongest_races(margin: Floats, count: int) -> list[tuple[int, float]]:
    """The races with the widest of a forecaster's `margins`, if it had any."""
    order = np.argsort(-margin, kind="stable")[:count].tolist()
    return [(race, margin.item(race)) for race in order if margin[race] > TIE]


def surprise(election: Election, scores: Scores) -> Floats:
    """By race, the average chance that the contenders gave its winner; the lower, the greater.

    Where ranks go by races called, it is the share of their picks that named the winner.
    """
    values = scores["called" if election.rank_by == "called" else "p_winner"]
    return mean(values.T, election.among(election.entered))


def best_in_race(election: Election, scores: Scores) -> Bools:
    """By forecaster and race: whether it had a rival there, and none gave the winner more."""
    chance = np.nan_to_num(np.where(election.contenders[:, None], scores["p_winner"], -1), nan=-1)
    best: Bools = (chance >= chance.max(axis=0, initial=0) - TIE) & (chance >= 0)
    return np.asarray(best & ((chance >= 0).sum(axis=0) > 1))


def edge(scores: Scores, a: int, b: int, races: Bools, score: Score) -> Floats:
    """How much a gained on b in each race; NaN outside their shared `races`."""
    values = scores[score.race_name] * score.sign
    with np.errstate(invalid="ignore"):
        return np.where(races, values[a] - values[b], np.nan)


def party_biases(election: Election) -> list[PartyBias]:
    """In a multi-party election, each listed party's signed error where it stands."""
    errors = signed_error(election.p, election.winner)
    rows = []
    # Every race may be a duel even so, if the first party meets a different rival in each.
    multi_party = len(election.listed) > 2 or not election.two_way
    for name in election.listed if multi_party else ():
        index = np.array([each.index(name) if name in each else -1 for each in election.candidates])
        on_ballot = (index >= 0) & election.on_ballot[np.arange(len(index)), index]
        for f, forecaster in enumerate(election.names):
            if len(races := np.flatnonzero(on_ballot & election.scored[f])):
                expected = float(election.p[f, races, index[races]].sum())
                won = int((election.winner == index)[races].sum())
                bias = float(errors[f, races, index[races]].mean())
                rows.append(PartyBias(forecaster, name, len(races), expected, won, bias))
    return rows


def _firmness(rating: str) -> int:
    """Only to order categories in which one side won every race."""
    grades = ("toss", "tilt", "lean", "likely|favou?red", "safe|solid")
    return max((n for n, words in enumerate(grades) if re.search(words, rating.lower())), default=0)


def rating_records(election: Election) -> list[RatingRecord]:
    """Who won the races in each category, from the first candidate's best category down.

    The order is that of the config's reading, or else of the others' chances, or else of the wins.
    """
    rows, average = [], mean(election.p[:, :, 0].T, election.contenders).tolist()
    for forecaster in election.forecasters:
        wins: dict[str, Counter[str]] = defaultdict(Counter)
        chances: dict[str, list[float]] = defaultdict(list)
        for rating, race, chance in zip(forecaster.ratings, election.races, average, strict=True):
            if rating and race.winner:
                wins[rating][race.winner] += 1
                chances[rating] += [chance] * (chance == chance)
        first = election.first or ""
        ordered = sorted(
            (
                -forecaster.readings.get(rating, {}).get(
                    first, fmean(chances[rating] or [won[first] / won.total()])
                ),
                _firmness(rating) * (-1 if won[first] else 1),
                natural(rating),
                rating,
            )
            for rating, won in wins.items()
        )
        rows += [
            RatingRecord(forecaster.name, rating, wins[rating].total(), winner, won)
            for *_, rating in ordered
            for winner, won in sorted(wins[rating].items())
        ]
    return rows
