"""Synthetic elections built straight from arrays, so that scoring is tested without any file."""

from dataclasses import replace
from datetime import date, timedelta
from zoneinfo import ZoneInfo

import numpy as np
from hypothesis import strategies as st

from ballotscore.election import ALL, SHARED, Election, Forecaster, History, Race, Subset
from ballotscore.scoring.analysis import Analysis
from ballotscore.text.phrase import Phrase

DAY = date(2030, 11, 5)
PARTIES = ["Red", "Blue", "Green", "Gold", "Grey"]
NONE = np.nan


def ballots(p):
    """Probabilities by race and candidate. One number a race is the first of two candidates."""
    p = np.asarray(p, dtype=float)
    return np.stack([p, 1 - p], axis=-1) if p.ndim == 1 else p


def edit(records, index, **fields):
    records[index] = replace(records[index], **fields)


def make(forecasts, winners, *, weights=None, subsets=None, provisional=(), **fields):
    """An election from forecasts by name and each race's winning place, None while undecided."""
    p = np.stack([ballots(each) for each in forecasts.values()])
    count, names = len(winners), PARTIES[: p.shape[2]]
    races = [Race(f"r{n}", f"Race {n}") for n in range(count)]
    for n, winner in enumerate(winners):
        edit(races, n, weight=None if weights is None else weights[n])
        if winner is not None:
            edit(
                races,
                n,
                winner=names[winner],
                status="provisional" if n in provisional else "final",
            )
    shared = ~np.isnan(p[:, :, 0]).any(axis=0)
    masks = {ALL: np.ones(count, bool)} | ({SHARED: shared} if 0 < shared.sum() < count else {})
    masks |= {name: np.isin(range(count), each) for name, each in (subsets or {}).items()}
    election = Election(
        name="synthetic",
        title="A synthetic election",
        date=DAY,
        zone=ZoneInfo("UTC"),
        cutoff=0,
        floor=None,
        listed=names,
        races=races,
        candidates=[names] * count,
        on_ballot=np.ones(p.shape[1:], bool),
        forecasters=[_forecaster(name, count) for name in forecasts],
        p=p,
        days=[],
        subsets=[Subset(name, Phrase("rule.all"), mask) for name, mask in masks.items()],
    )
    return replace(election, **fields)


def _forecaster(name, races):
    undated = np.zeros(races, np.int64), np.zeros(races, bool)
    return Forecaster(name, "model", True, *undated, np.ones(races), [""] * races, [None] * races)


def analyse(forecasts, winners, **options):
    return Analysis(make(forecasts, winners, **options))


def campaign(forecasts, winners, **options):
    """An analysis from forecasts by name and by days before the election; NONE is no update."""
    longest = max(max(each) for each in forecasts.values())
    histories, final = [], {}
    for name, updates in forecasts.items():
        standing, race, p = np.full((len(winners), longest), -1, np.int32), [], []
        for before in sorted(updates, reverse=True):
            for r in np.flatnonzero(~np.isnan(updates[before])):
                standing[r, longest - before :] = len(p)
                race.append(r)
                p.append(updates[before][r])
        histories.append(History(np.array(race), ballots(p), standing))
        final[name] = np.append(p, NONE)[standing[:, -1]]
    days = [DAY - timedelta(days=before) for before in range(longest, 0, -1)]
    election = make(final, winners, days=days, **options)
    for n, history in enumerate(histories):
        edit(election.forecasters, n, history=history)
    return Analysis(election)


def distributions(candidates, *, least=0):
    """Probabilities from small whole numbers, so that ties and zeros are common."""
    counts = st.lists(st.integers(least, 6), min_size=candidates, max_size=candidates).filter(any)
    return counts.map(lambda each: np.array(each) / sum(each))


@st.composite
def contests(draw, *, least=0):
    """The forecasts of two or three forecasters in a few races, and the winners."""
    candidates, races = draw(st.integers(2, 3)), draw(st.integers(2, 5))
    forecast = st.lists(distributions(candidates, least=least), min_size=races, max_size=races)
    forecasts = {name: np.array(draw(forecast)) for name in "ABC"[: draw(st.integers(2, 3))]}
    return forecasts, [draw(st.integers(0, candidates - 1)) for _ in range(races)]
