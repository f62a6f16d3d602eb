"""Synthetic projects of other shapes than S, M and L, and one table in every file format."""

import gzip
import zipfile
from datetime import datetime, timedelta

import numpy as np
import polars as pl
import yaml

from ballotscore import limits

ELECTION_DAY = datetime(2024, 11, 5)


def _forecasts(rng, races, forecasters, times, candidates, step):
    strength = rng.normal(0, 1.5, (races, 1, candidates))
    drift = rng.normal(0, 0.02, (forecasters, races, times, candidates)).cumsum(axis=2)
    odds = np.exp(strength + drift + rng.normal(0, 0.4, (forecasters, races, 1, candidates)))
    p = odds / odds.sum(axis=-1, keepdims=True)
    who, race, time, candidate = (axis.ravel() for axis in np.indices(p.shape))
    moments = [(ELECTION_DAY - step * (times - t)).isoformat(" ") for t in range(times)]
    frame = pl.DataFrame(
        {
            "forecaster": pl.Series([f"f{n}" for n in range(forecasters)]).gather(who),
            "race": pl.Series([f"Race {n}" for n in range(races)]).gather(race),
            "time": pl.Series(moments).gather(time),
            "candidate": pl.Series([f"Party {n}" for n in range(candidates)]).gather(candidate),
            "p": p.ravel().round(5),
        }
    )
    winners = (strength[:, 0] + rng.gumbel(size=(races, candidates))).argmax(axis=1)
    return frame.filter(pl.col("candidate") == "Party 0") if candidates == 2 else frame, winners


def project(
    root,
    races,
    forecasters,
    times=1,
    candidates=2,
    *,
    subsets=1,
    minutes=1440,
    contest=False,
    elections=1,
    split=False,
    draws=0,
    regions=0,
    picks=0,
    gaps=0,
    parquet=False,
):
    rng = np.random.default_rng(1)
    step = timedelta(minutes=minutes)
    frame, winners = _forecasts(rng, races, forecasters, times, candidates, step)
    names = [f"Race {n}" for n in range(races)]
    if gaps:  # entrants skip some races, and are sure of some others
        skipped = pl.struct("forecaster", "race").hash(1) % 1000 < 1000 * gaps
        frame = frame.filter(~skipped).with_columns(pl.col("p").round(1))
    (root / "config").mkdir(parents=True)
    (root / "data").mkdir()
    results = {"race": names, "winner": [f"Party {n}" for n in winners]}
    if regions:
        results["region"] = [f"Region {n % regions}" for n in range(races)]
    pl.DataFrame(results).write_csv(root / "data/results.csv")
    sources = {
        f"Forecaster {n}": {"file": "data/forecasts.csv", "where": {"forecaster": f"f{n}"}}
        for n in range(forecasters)
    }
    if contest:
        sources = {
            "Contest": {"file": "data/forecasts.csv", "columns": {"forecaster": "forecaster"}}
        }
    if split:
        for (who, race), rows in frame.group_by("forecaster", "race"):
            rows.write_csv(root / f"data/{who}_{race}.csv")
        sources = {name: {"file": f"data/f{n}_{{race}}.csv"} for n, name in enumerate(sources)}
    else:  # the content decides the format, whatever the name
        (frame.write_parquet if parquet else frame.write_csv)(root / "data/forecasts.csv")
    if draws:
        shares = rng.normal(0.5, 0.08, races) + rng.normal(0, 0.02, (draws, 1))
        shares = (shares + rng.normal(0, 0.02, shares.shape)).round(4)
        pl.DataFrame(shares, schema=names).write_csv(root / "data/draws.csv")
        sources["Forecaster 0"]["simulations"] = {"file": "data/draws.csv"}
    if picks:
        rows = [(f"Picker {n}", name) for n in range(picks) for name in names]
        picked = np.where(rng.random(len(rows)) < 0.8, np.tile(winners, picks), 0)
        table = pl.DataFrame(rows, schema=["who", "race"], orient="row")
        table.with_columns(pick=pl.Series([f"Party {n}" for n in picked])).write_csv(
            root / "data/picks.csv"
        )
        columns = {"forecaster": "who", "race": "race", "pick": "pick"}
        sources["Picks"] = {"file": "data/picks.csv", "inherit": False, "columns": columns}
        guesses = {"who": table["who"].unique().sort(), "seats": rng.integers(races, size=picks)}
        pl.DataFrame(guesses).write_csv(root / "data/totals.csv")
        columns = {"forecaster": "who", "estimate": "seats"}
        sources["Picks"]["total"] = {"file": "data/totals.csv", "columns": columns}
    config = {
        "title": "A synthetic election",
        "date": f"{ELECTION_DAY:%Y-%m-%d}",
        "candidates": [f"Party {n}" for n in range(candidates)],
        "results": {"file": "data/results.csv", "columns": {name: name for name in results}},
        "defaults": {
            "kind": "market" if minutes < 1440 else "model",
            "columns": {
                "race": "race",
                "time": "time",
                "candidate": "candidate",
                "probability": "p",
            },
        },
        "forecasters": sources,
        "subsets": {
            f"Subset {n}": {"races": rng.choice(names, races // 5, replace=False).tolist()}
            for n in range(subsets)
        },
    }
    for n in range(elections):
        # Each on a day of its own, so that no two count as one election.
        own = {
            "title": f"Synthetic election {n}",
            "date": f"{ELECTION_DAY + timedelta(n):%Y-%m-%d}",
        }
        text = yaml.safe_dump(config | own, sort_keys=False)
        (root / f"config/e{n or ''}.yml").write_text(text)
    return frame


SCALE = {
    "10 forecasters, 20 subsets, 51 races": {"races": 51, "forecasters": 10, "subsets": 20},
    "100 forecasters, 20 subsets": {"races": 51, "forecasters": 100, "subsets": 20},
    "100 forecasters, 100 subsets": {"races": 51, "forecasters": 100, "subsets": 100},
    "100 forecasters in one file": {"races": 51, "forecasters": 100, "contest": True},
    "1,000 forecasters in one file": {"races": 51, "forecasters": 1000, "contest": True},
    "10,000 races, 3 forecasters": {"races": 10_000, "forecasters": 3},
    "20,000 races, 5 forecasters": {"races": 20_000, "forecasters": 5},
    "Minute prices: 50 races, 91 days": {
        "races": 50,
        "forecasters": 1,
        "times": 131_000,
        "minutes": 1,
    },
    "40 elections": {"races": 51, "forecasters": 3, "elections": 40},
    "120 elections": {"races": 51, "forecasters": 3, "elections": 120},
}
LIMITS = {
    "Races, and forecasters times races": {
        "races": limits.RACES,
        "forecasters": limits.FORECASTS // limits.RACES,
        "contest": True,
    },
    "Forecasters, times races and times subsets": {
        "races": limits.FORECASTS // limits.FORECASTERS,
        "forecasters": limits.FORECASTERS,
        "subsets": limits.PLACINGS // limits.FORECASTERS,
        "contest": True,
    },
    "Subsets": {"races": 500, "forecasters": 100, "subsets": limits.SUBSETS, "contest": True},
    "Candidates, and chances": {
        "races": 1000,
        "forecasters": limits.CHANCES // limits.CANDIDATES // 1000,
        "candidates": limits.CANDIDATES,
    },
    "Days of history, and their cells": {
        "races": 1370,
        "forecasters": 20,
        "times": limits.HISTORY_DAYS,
    },
    "Bytes in a file": {"races": 324, "forecasters": 1, "times": 131_000, "minutes": 1},
    "Cells in a Parquet file": {
        "races": 1000,
        "forecasters": 20,
        "times": limits.PARQUET_CELLS // 100_000,
        "parquet": True,
    },
    "Columns": {"races": limits.RACES, "forecasters": 1, "draws": 1000},
}
SHAPES = {
    "A contest: 700 with chances and gaps, 300 with picks and totals, 20 regions": {
        "races": 100,
        "forecasters": 700,
        "times": 3,
        "subsets": 5,
        "contest": True,
        "regions": 20,
        "picks": 300,
        "gaps": 0.02,
    },
    "3,000 races in 300 regions, 15 with picks": {
        "races": 3000,
        "forecasters": 1,
        "candidates": 6,
        "regions": 300,
        "picks": 15,
    },
    "30 candidates in 300 races, 5 forecasters": {
        "races": 300,
        "forecasters": 5,
        "times": 10,
        "candidates": 30,
    },
    "200 subsets of 100 races, 8 forecasters": {"races": 100, "forecasters": 8, "subsets": 200},
    "Hourly prices: 50 races, 3 markets, 180 days": {
        "races": 50,
        "forecasters": 3,
        "times": 4320,
        "minutes": 60,
    },
    "4,000 small files": {"races": 500, "forecasters": 8, "times": 30, "split": True},
    "One election of 5,000 races, 10 forecasters": {"races": 5000, "forecasters": 10},
    "40,000 draws of 56 races": {"races": 56, "forecasters": 3, "draws": 40_000},
    "435 races, 20 forecasters, 365 days": {"races": 435, "forecasters": 20, "times": 365},
}


def _zip(frame, path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("forecasts.csv", frame.write_csv())


FORMATS = {
    "csv": pl.DataFrame.write_csv,
    "european.csv": lambda frame, path: frame.write_csv(path, separator=";", decimal_comma=True),
    "csv.gz": lambda frame, path: path.write_bytes(gzip.compress(frame.write_csv().encode())),
    "zip": _zip,
    "parquet": pl.DataFrame.write_parquet,
    "json": pl.DataFrame.write_json,
    "jsonl": pl.DataFrame.write_ndjson,
    "xlsx": pl.DataFrame.write_excel,
}
