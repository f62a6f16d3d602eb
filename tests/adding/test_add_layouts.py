"""One synthetic forecast, written in many layouts, always gets its own score from `add`."""

import json
import random
from math import log2

import pandas as pd
import pytest
from pytest import approx

from ballotscore import InputError, Project
from ballotscore.geography.us_states import NAMES
from tests.support import write

CONFIG = """
    title: Synthetic Senate
    date: 2026-11-03
    geography: us-states
    candidates: [Democrats, Republicans]
    results: {file: data/r.csv, office: Senate, columns: {race: race, winner: winner}}
"""
STATES = list(NAMES)[:30]


def truth(seed):
    """Each state's chance for the Democrats, and their share of the vote."""
    rng = random.Random(seed)
    chances = [rng.choice([0.02, 0.05, 0.1, 0.25, 0.4, 0.6, 0.75, 0.9, 0.95, 0.98]) for _ in STATES]
    frame = pd.DataFrame({"code": STATES, "state": [NAMES[x] for x in STATES], "d": chances})
    frame["won"] = [rng.random() < p for p in chances]
    return frame.assign(r=(1 - frame.d).round(2), vote=(0.35 + 0.3 * frame.d).round(3))


def long(f, names=("Democratic", "GOP")):
    parts = [f.assign(who=name, p=f[side]) for name, side in zip(names, "dr", strict=True)]
    return pd.concat(parts).sort_values("state", kind="stable")


def table(f, **columns):
    return pd.DataFrame(
        {
            k: f[v].values if isinstance(v, str) and v in f else getattr(v, "values", v)
            for k, v in columns.items()
        }
    )


def fraction(p):
    return f"{round(100 - 100 * p)}/{round(100 * p)}"


def american(p):
    return f"{-100 * p / (1 - p):.6f}" if p > 0.5 else f"+{100 * (1 - p) / p:.6f}"


def prices(f):
    days, rows = ["10/30/2026", "10/31/2026", "11/01/2026", "11/02/2026"], []
    for row in long(f).itertuples():
        path = [round(row.p + step, 3) for step in (-0.01, 0.008, -0.004, 0.006, 0)]
        for day, first, last in zip(days, path, path[1:], strict=False):
            rows.append((row.state, row.who, day, first, max(first, last), min(first, last), last))
    return pd.DataFrame(rows, columns=["m", "c", "t", "a", "b", "e", "z"])


def markets(f):
    events = [
        {
            "id": n,
            "title": f"Who will win the {x.state} Senate race in 2026?",
            "markets": [
                {
                    "id": 100 + 2 * n + k,
                    "title": name,
                    "outcomes": '["Yes", "No"]',
                    "outcomePrices": json.dumps([str(p), str(round(1 - p, 2))]),
                }
                for k, (name, p) in enumerate([("Democrat", x.d), ("Republican", x.r)])
            ],
        }
        for n, x in enumerate(f.itertuples())
    ]
    return json.dumps(events)


LAYOUTS = {
    "unnamed column": lambda f: table(f, a="state", b="r"),
    "beside the vote and the result": lambda f: table(
        f, id=range(1, 31), s="code", x="vote", y="d", z=f.won * 1
    ),
    "percent": lambda f: table(f, Staat="state", Rot=100 * f.r, Blau=100 * f.d),
    "signs": lambda f: table(
        f, s="code", Dem=f.d.map("{:.0%}".format), Rep=f.r.map("{:.0%}".format)
    ),
    "long": lambda f: table(long(f), s="state", who="who", p="p", share="vote"),
    "favourite": lambda f: table(
        f,
        s="state",
        fav=f.d.map(lambda p: "Dem" if p > 0.5 else "Rep"),
        p=f[["d", "r"]].max(axis=1),
    ),
    "ids": lambda f: table(f, id="2026-sen-" + f.code, dem="d"),
    "classes": lambda f: table(f, race=f.code + "-S2", dem="d"),
    "a national row": lambda f: pd.concat(
        [table(f, s="state", p="d"), pd.DataFrame({"s": ["National"], "p": [0.5]})]
    ),
    "two offices": lambda f: pd.concat(
        [table(f, o="gov", s="state", p="r"), table(f, o="sen", s="state", p="d")]
    ),
    "two years": lambda f: pd.concat(
        [table(f, y=2020, s="state", p="r"), table(f, y=2026, s="state", p="d")]
    ),
    "history": lambda f: pd.concat(
        table(f, day=x, s="state", p=p)
        for x, p in [("2026-11-04", f.won * 1.0), ("2026-11-02", "d"), ("2026-10-01", 0.5)]
    ),
    "two models": lambda f: pd.concat(
        [
            table(f, m="Old", day="2026-11-02", s="state", p="vote"),
            table(f, m="New", day="2026-11-01", s="state", p="d"),
        ]
    ),
    "decimal odds": lambda f: table(f, s="state", Democrats=1 / f.d, Republicans=1 / f.r),
    "fractional odds": lambda f: table(long(f), s="state", who="who", x=long(f).p.map(fraction)),
    "american odds": lambda f: table(f, s="state", D=f.d.map(american), R=f.r.map(american)),
    "order book": lambda f: table(
        long(f), s="state", who="who", bid=long(f).p - 0.01, ask=long(f).p + 0.01
    ),
    "open and close": prices,
    "merged cells": lambda f: table(
        long(f), s=long(f).state.where([True, False] * 30), who="who", p="p"
    ),
    "summed": lambda f: table(f, s="state", win_D1=f.d / 2, win_D2=f.d / 2, win_R1="r"),
    "so many in 100": lambda f: table(f, s="state", Dem=f.d.map(lambda p: f"{100 * p:.0f} in 100")),
    "one side's odds": lambda f: table(f, s="state", **{"Democrats odds": 1 / f.d}),
    "a column a day": lambda f: table(f, s="state", **{"Nov 2": "d", "Nov 5": 0.01 + 0.98 * f.won}),
    "a column a model": lambda f: table(f, s="state", Old=0.1 + 0.8 * f.d, New="d"),
    "a row a quantity": lambda f: pd.concat(
        [
            table(f, s="state", m="vote_share", dem="vote"),
            table(f, s="state", m="win_prob", dem="d"),
        ]
    ),
    "a flat mapping": lambda f: json.dumps(dict(zip(f.code, f.d, strict=True))),
    "a question a party": lambda f: table(
        long(f, ("a Democrat", "the Republicans")).pipe(
            lambda x: x.assign(q="Will " + x.who + " win the Senate race in " + x.state + "?")
        ),
        question="q",
        price="p",
    ),
    "a column a race": lambda f: pd.DataFrame(
        [["2026-10-01", *(0.1 + 0.8 * f.d)], ["2026-11-02", *f.d]], columns=["day", *f.code]
    ),
    "people and parties": lambda f: table(
        f, s="state", win_D1=f.d, win_D2=0 * f.d, win_R1="r", win_Dparty="d", win_Rparty="r"
    ),
    "last week too": lambda f: table(f, s="state", dem_last_week=0.02 + 0.96 * f.d, dem="d"),
    "trades beside the book": lambda f: table(
        long(f), s="state", who="who", buy_price=long(f).p + 0.01, last_price="p"
    ),
    "pandas json": lambda f: table(f, s="state", p="d").to_json(),
    "nested markets": markets,
    "two rows": lambda f: (
        "State,Democrats,,Republicans,\n,Win,Vote,Win,Vote\n"
        + table(f, s="state", a="d", b="vote", c="r", e=1 - f.vote).to_csv(
            index=False, header=False
        )
    ),
}
SAVED = {
    "f.csv": lambda frame, path: frame.to_csv(path, index=False),
    "f.txt": lambda frame, path: frame.to_csv(
        path, sep=";", decimal=",", encoding="utf-16", lineterminator="\r\n"
    ),
    "f.xlsx": lambda frame, path: frame.to_excel(path, index=False, startrow=2),
}


def start(root, frame):
    results = table(
        frame, race="state", winner=frame.won.map({True: "Democrats", False: "Republicans"})
    )
    return write(root, {"config/e.yml": CONFIG, "data/r.csv": results.to_csv(index=False)})


@pytest.mark.parametrize(("seed", "name"), list(enumerate(SAVED)))
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout(tmp_path, layout, seed, name):
    project = start(tmp_path, frame := truth(seed))
    if isinstance(content := LAYOUTS[layout](frame), str):
        write(tmp_path, {name: content})
    else:
        SAVED[name](content, tmp_path / name)
    project.add("e", name, name="New")
    bits = sum(log2(row.d if row.won else row.r) for row in frame.itertuples())
    rows = Project(tmp_path).score().filter(subset="All races")
    assert rows.select("forecaster", "races", "log_total").rows() == [("New", 30, approx(bits))]


DOUBTS = {
    "close races": (lambda f: table(f, s="state", chance="vote"), "whose", "Democrats"),
    "chances or shares": (
        lambda f: table(f[:8], s="state", Democrats="vote", Republicans=1 - f.vote[:8]),
        "holds",
        "chances",
    ),
    "two models side by side": (lambda f: table(f, s="state", a="d", b=(f.d + 0.01)), "use", "a"),
    "a timid model": (lambda f: table(f, s="state", a="d", prob=0.1 + 0.8 * f.d), "use", "prob"),
    "a name against its races": (lambda f: table(f, s="state", p_rep="d"), "whose", "Democrats"),
    "the holder": (
        lambda f: table(f, s="state", party=f.d.map(lambda p: "Rep" if p < 0.3 else "Dem")),
        "use",
        "party",
    ),
    "bounds": (
        lambda f: table(f, s="state", dem=f.d.map(lambda p: "<3%" if p < 0.03 else f"{p:.0%}")),
        "bounds",
        "edge",
    ),
    "a strange race": (
        lambda f: table(f, s=f.state.replace("Georgia", "Peach State"), dem="d"),
        "read-as",
        "Peach State=GA",
    ),
    "two times": (
        lambda f: table(f, s="state", dem="d", a="2026-10-02", b="2026-10-29"),
        "time",
        "b",
    ),
}


@pytest.mark.parametrize("doubt", DOUBTS)
def test_two_readings_write_nothing_and_name_the_option_that_decides(tmp_path, doubt):
    make, option, answer = DOUBTS[doubt]
    project = start(tmp_path / "site", frame := truth(0))
    make(frame).to_csv(file := tmp_path / "f.csv", index=False)
    before = {path: path.read_bytes() for path in project.root.rglob("*.*")}
    with pytest.raises(InputError, match=f"--{option} '{answer}'"):
        project.add("e", str(file), name="New")
    assert {path: path.read_bytes() for path in project.root.rglob("*.*")} == before
    project.add("e", str(file), name="New", **{option.replace("-", "_"): answer})
    assert Project(project.root).score()["forecaster"][0] == "New"


def test_models_that_the_name_does_not_pick_are_all_added(tmp_path):
    project = start(tmp_path, frame := truth(0))
    parts = [
        table(frame, m=name, s="state", dem=p) for name, p in (("A", "d"), ("B", frame.d - 0.01))
    ]
    pd.concat(parts).to_csv(tmp_path / "f.csv", index=False)
    project.add("e", "f.csv", name="The contest")
    assert set(project.score()["forecaster"]) == {"A", "B"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (lambda f: "Updated November 5, 2026\n\n" + f.to_csv(index=False), "after the cut-off"),
        (
            lambda f: json.dumps({"made": "2026-11-05T10:00Z", "rows": f.to_dict("records")}),
            "after the cut-off",
        ),
        (
            lambda f: (
                f.assign(p=f.p.where(f.index % 2 == 0, 1 - f.p))
                .rename(columns={"p": "flip_probability"})
                .to_csv(index=False)
            ),
            "no one candidate's chance",
        ),
    ],
)
def test_what_would_score_wrongly_is_refused_with_its_cause(tmp_path, text, cause):
    project = start(tmp_path, frame := truth(0))
    write(tmp_path, {"f.txt": text(table(frame, s="state", p="d"))})
    with pytest.raises(InputError, match=cause):
        project.add("e", "f.txt", name="New")


@pytest.mark.parametrize("layout", ["a row each", "a column each", "numbered"])
def test_every_entrant_of_a_contest_is_added(tmp_path, layout):
    project = start(tmp_path, frame := truth(0))
    names = [str(100 + n) if layout == "numbered" else f"Entrant {chr(65 + n)}" for n in range(26)]
    shrunk = {name: 0.5 + (frame.d - 0.5) * (0.6 + n / 64) for n, name in enumerate(names)}
    wide = pd.DataFrame(shrunk).set_index(frame.state)
    layouts = {
        "a row each": wide.T.add_prefix("Chance that Democrats win ").rename_axis("Name"),
        "a column each": wide,
        "numbered": wide.rename_axis(columns="user_id").stack().rename("dem"),
    }
    layouts[layout].to_csv(tmp_path / "f.csv")
    project.add("e", "f.csv", name="The contest")
    bits = {x: sum(map(log2, p.where(frame.won, 1 - p))) for x, p in shrunk.items()}
    assert dict(project.score().select("forecaster", "log_total").rows()) == approx(bits)


@pytest.mark.parametrize("name", ["NA", "None", "null"])
def test_an_entrant_named_like_a_missing_value_is_announced_and_scored(tmp_path, name):
    project = start(tmp_path, frame := truth(0))
    wide = pd.DataFrame({"Ann": frame.d, name: 0.25 + frame.d / 2, "Bob": 0.1 + frame.d * 0.8})
    rows = wide.set_index(frame.state).rename_axis(columns="entrant").stack().rename("dem")
    rows.to_csv(tmp_path / "f.csv")
    added = project.add("e", "f.csv", name="The contest")
    assert f"'{name}'" in next(x for x in added.reasons if x.startswith("Forecasters:"))
    assert set(project.score()["forecaster"]) == {"Ann", "Bob", name}
