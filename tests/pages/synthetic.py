"""Small invented elections. Every name and number here is synthetic."""

import csv
import io
import json
import random
from datetime import date, timedelta

from tests.support import write

AWKWARD = [
    "</script><img src=x onerror=alert(1)>",
    "a|b",
    "*x*",
    "{{x}}",
    "../x",
    "index",
    "=1+1",
    "Łódź",
    "東京",
    "$x",
    "1. x",
    'O\'Neil "Jr" &amp; \\',
]


def as_csv(*rows):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()


def election(root, chances, winners=("Ash", "Birch", "Ash"), *, name="vote", races=None, **config):
    """`chances` holds each forecaster's chance for the first candidate in each race, or None.

    A forecaster may instead map dates to such lists. A config key set to None is left out.
    """
    races = races or ["North", "South", "East", "West"][: len(winners)]
    first, second = config.get("candidates") or ["Ash", "Birch"]
    files = {
        f"data/{name}/results.csv": as_csv(["race", "winner"], *zip(races, winners, strict=True))
    }
    forecasters = {}
    for place, (who, given) in enumerate(chances.items()):
        days = given if isinstance(given, dict) else {"2030-11-04": given}
        rows = [
            (race, day, p, round(1 - p, 6))
            for day, each in days.items()
            for race, p in zip(races, each, strict=True)
            if p is not None
        ]
        path = f"data/{name}/{place}.csv"
        files[path] = as_csv(["race", "day", "p", "q"], *rows)
        forecasters[who] = {
            "file": path,
            "columns": {"race": "race", "time": "day"},
            "probabilities": {first: "p", second: "q"},
        }
    forecasters |= config.pop("forecasters", {})
    config = {
        "title": "Synthetic election",
        "date": "2030-11-05",
        "candidates": [first, second],
        "results": {
            "file": f"data/{name}/results.csv",
            "columns": {"race": "race", "winner": "winner"},
        },
        "forecasters": forecasters,
    } | config
    kept = {key: value for key, value in config.items() if value is not None}
    files[f"config/{name}.yml"] = json.dumps(kept, ensure_ascii=False, indent=1).encode()
    return write(root, files)


def awkward(root):
    """The same awkward names as forecasters, races and subsets, and some in every other role."""
    count, candidates = len(AWKWARD), [AWKWARD[0], AWKWARD[-1]]
    chances = {
        who: {
            day: [
                round(0.2 + 0.05 * ((place + 5 * race) % count) + lift, 2) for race in range(count)
            ]
            for day, lift in (("2030-11-01", 0), ("2030-11-04", 0.1))
        }
        for place, who in enumerate(AWKWARD)
    }
    election(
        root,
        chances,
        candidates * (count // 2),
        races=AWKWARD,
        title=" ".join(AWKWARD),
        candidates=candidates,
        subsets={name: {"races": AWKWARD[: place + 2]} for place, name in enumerate(AWKWARD)},
    )
    # Here each name is an office, and a candidate in that office's one race.
    results = [("Town", name, name) for name in AWKWARD]
    forecasts = [("Town", n, who, p) for n in AWKWARD for who, p in ((n, 0.7), ("Other", 0.3))]
    columns = {"race": "race", "office": "office"}
    config = {
        "title": "1. *x* Synthetic offices",
        "date": "2026-11-03",
        "results": {"file": "data/won.csv", "columns": columns | {"winner": "winner"}},
        "forecasters": {
            "index": {
                "file": "data/said.csv",
                "columns": columns | {"candidate": "who", "probability": "p"},
            }
        },
    }
    return write(
        root,
        {
            "data/won.csv": as_csv(["race", "office", "winner"], *results),
            "data/said.csv": as_csv(["race", "office", "who", "p"], *forecasts),
            "config/offices.yml": json.dumps(config, ensure_ascii=False).encode(),
        },
    )


def squares(names, *, clockwise=False):
    """GeoJSON with a square for each name, three to a row."""
    features = []
    for place, name in enumerate(names):
        x, y = 10 + place % 3, 50 - place // 3
        ring = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1], [x, y]]
        polygon = {"type": "Polygon", "coordinates": [ring[::-1] if clockwise else ring]}
        features.append({"type": "Feature", "properties": {"name": name}, "geometry": polygon})
    return {"type": "FeatureCollection", "features": features}


def as_topology(collection):
    features = collection["features"]
    shapes = [
        {"type": "Polygon", "arcs": [[place]], "properties": feature["properties"]}
        for place, feature in enumerate(features)
    ]
    return {
        "type": "Topology",
        "arcs": [feature["geometry"]["coordinates"][0] for feature in features],
        "objects": {"districts": {"type": "GeometryCollection", "geometries": shapes}},
    }


def deep(root):
    """Histories from 1 to 4 November, vote shares, simulations, outlines and one −∞."""
    rng = random.Random(1)
    shares = {f"Ward {n}": share for n, share in enumerate([0.6, 0.45, 0.52, 0.3, 0.7, 0.49], 1)}
    files, forecasters = {}, {}
    for who, lean in (("Steady", 0.01), ("Keen", 0.04), ("Rash", -0.03)):
        rows = []
        for race, share in shares.items():
            for back in range(4):
                vote = round(share + lean * (1 + back / 2), 3)
                chance = round(min(0.97, max(0.03, 0.5 + 4 * (vote - 0.5))), 3)
                chance = 1 if (who, race) == ("Rash", "Ward 2") else chance
                day = date(2030, 11, 4) - timedelta(back)
                rows.append((race, day, chance, vote, vote - 0.03, vote + 0.03))
        files[f"data/{who}.csv"] = as_csv(["race", "day", "p", "vote", "low", "high"], *rows)
        forecasters[who] = {"file": f"data/{who}.csv"}
    draws = ([round(s + rng.gauss(0, 0.04), 3) for s in shares.values()] for _ in range(200))
    forecasters["Steady"]["simulations"] = {"file": "data/draws.csv", "holds": "shares"}
    config = {
        "title": "Synthetic wards",
        "date": "2030-11-05",
        "candidates": ["Ash", "Birch"],
        "map": {"file": "data/wards.json"},
        "results": {
            "file": "data/wards.csv",
            "columns": {"race": "race"},
            "votes": {"Ash": "a", "Birch": "b"},
        },
        "defaults": {
            "columns": {"race": "race", "time": "day"},
            "probabilities": {"Ash": "p"},
            "shares": {"quantity": "two_party", "estimate": "vote", "level": 0.8}
            | {"low": "low", "high": "high"},
        },
        "forecasters": forecasters,
    }
    votes = ((race, round(1000 * s), round(1000 * (1 - s))) for race, s in shares.items())
    files["data/wards.csv"] = as_csv(["race", "a", "b"], *votes)
    files["data/draws.csv"] = as_csv(list(shares), *draws)
    files["data/wards.json"] = json.dumps(squares(shares))
    files["config/wards.yml"] = json.dumps(config)
    return write(root, files)


def ties(root):
    """Few different chances, so that ties and −∞ are common, with gaps and weights of 0."""
    rng, races = random.Random(2), [f"Seat {n}" for n in range(1, 13)]
    chances = {who: rng.choices([0, 0.1, 0.3, 0.7, 1], k=len(races)) for who in "ABC"}
    chances["D"] = [p if n % 4 else None for n, p in enumerate(chances["A"])]
    winners = rng.choices(["Ash", "Birch"], k=len(races))
    results = {"file": "data/w.csv", "columns": {"race": "race", "winner": "winner", "weight": "w"}}
    election(root, chances, winners, races=races, results=results)
    rows = zip(races, winners, rng.choices([0, 1, 3], k=len(races)), strict=True)
    return write(root, {"data/w.csv": as_csv(["race", "winner", "w"], *rows)})


def mixed(root, seed=0, *, kinds=("chances", "chances", "picks", "shares", "totals"), **config):
    """Three parties, two offices and two regions, with a few gaps in each forecaster's races."""
    rng, parties = random.Random(seed), ["Ash", "Birch", "Cedar"]
    races = [
        (f"Ward {n}", ["Council", "Board"][n % 2], ["Hill", "Vale"][n % 3 > 0]) for n in range(24)
    ]

    def vote(around, spread):
        raw = [max(1, x + rng.gauss(0, spread)) for x in around]
        return [round(x / sum(raw), 3) for x in raw]

    real = [vote([42, 38, 20], 10) for _ in races]
    rows = [
        (
            *race,
            parties[v.index(max(v))] * (rng.random() > 0.05 * (seed % 2)),
            *(round(1000 * x) for x in v),
            1002,
        )
        for race, v in zip(races, real, strict=True)
    ]
    files = {"data/won.csv": as_csv(["race", "office", "area", "winner", *parties, "all"], *rows)}
    forecasters, columns, wide = {}, {"race": "race", "office": "office"}, {p: p for p in parties}
    for number, kind in enumerate(kinds):
        gaps, rows = rng.sample(range(24), rng.choice([0, 1, 1, 2, 12])), []
        for race, v in (
            pair for n, pair in enumerate(zip(races, real, strict=True)) if n not in gaps
        ):
            said = vote([100 * x for x in v], 7)
            said = vote([1000 * x**4 for x in said], 0) if kind == "chances" else said
            rows.append((*race[:2], parties[said.index(max(said))], *said))
        files[path := f"data/{number}.csv"] = as_csv(["race", "office", "pick", *parties], *rows)
        seats = rng.randint(4, 9)
        total = {"name": "Council seats", "control": round(rng.uniform(0.1, 0.9), 2)}
        total |= {"estimate": seats, "low": seats - 2, "high": seats + 2, "level": 0.8}
        forecasters[f"{kind.title()[:-1]} {number}"] = {
            "chances": {"file": path, "columns": columns, "probabilities": wide, "total": total},
            "picks": {"file": path, "columns": columns | {"pick": "pick"}},
            "shares": {
                "file": path,
                "columns": columns,
                "shares": {"quantity": "share", "estimate": wide},
            },
            "totals": {
                "total": {
                    "name": "Council seats",
                    "estimate": dict(zip(parties, (seats, 5, 1), strict=True)),
                }
            },
        }[kind]
    config = {
        "title": "Synthetic mixture",
        "date": "2031-05-06",
        "candidates": parties,
        "results": {
            "file": "data/won.csv",
            "columns": columns | {"winner": "winner", "total": "all", "region": "area"},
            "votes": wide,
        },
        "total": {
            "name": "Council seats",
            "office": "Council",
            "held": {"Ash": 1, "Birch": 2},
            "control": {"Ash": 8},
        },
        "forecasters": forecasters,
    } | config
    return write(root, files | {"config/mixed.yml": json.dumps(config)})


def contest(root, entrants=30, races=12, subsets=2, seed=0, **config):
    """A field too large to show whole. Some entrants skip a race, and some are certain."""
    rng, names = random.Random(seed), [f"Ward {n}" for n in range(races)]
    truth = [rng.random() for _ in names]
    rows = [
        (f"Entrant {n}", race, day, round(min(1, max(0, p + rng.gauss(0, 0.15))), 2))
        for n in range(entrants)
        for race, p in zip(names, truth, strict=True)
        if n % 7 or rng.random() > 0.1
        for day in ("2030-11-01", "2030-11-04")
    ]
    won = [
        (x, ["Birch", "Ash"][rng.random() < p], "Hill") for x, p in zip(names, truth, strict=True)
    ]
    columns = {"forecaster": "who", "race": "race", "time": "day"}
    config = {
        "title": "Synthetic contest",
        "date": "2030-11-05",
        "candidates": ["Ash", "Birch"],
        "results": {"file": "r.csv", "columns": {x: x for x in ("race", "winner", "region")}},
        "forecasters": {
            "All": {"file": "f.csv", "columns": columns, "probabilities": {"Ash": "p"}}
        },
        "subsets": {f"Part {n}": {"races": rng.sample(names, races // 2)} for n in range(subsets)},
    } | config
    files = {
        "f.csv": as_csv(["who", "race", "day", "p"], *rows),
        "r.csv": as_csv(["race", "winner", "region"], *won),
    }
    return write(root, files | {"config/contest.yml": json.dumps(config)})
