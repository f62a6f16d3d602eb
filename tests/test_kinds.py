"""What holds on random elections of every kind. All data is synthetic."""

import html
import json
import re
from itertools import product

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ballotscore.overlap import shared_races
from tests.pages.synthetic import mixed
from tests.scoring.synthetic import NONE, make
from tests.support import write

KINDS = {
    "mixed": ("chances", "chances", "chances", "picks", "shares", "totals"),
    "chances": ("chances",) * 5,
    "picks": ("picks", "picks", "shares", "shares"),
    "one model": ("chances", "picks", "picks"),
    "totals": ("totals", "totals"),
}
CASES = list(product(KINDS, range(4)))
CROWNS = r"(\w+ \d) (?:scored best|called the most \w+) (in the [^.:,]+|in this election|so far)"


def build(root, kind, seed):
    options = [{}, {"empty_result": "unknown"}, {"headline": "All races"}, {}][seed]
    options |= {"rank_by": "brier"} if seed == 3 and kind in ("mixed", "chances") else {}
    return mixed(root, seed, kinds=KINDS[kind], **options)


@pytest.mark.parametrize(("kind", "seed"), CASES)
def test_a_pick_never_gets_a_score_of_chances(tmp_path, kind, seed):
    project = build(tmp_path, kind, seed)
    pickers = pl.col("forecaster").str.contains("Pick|Share")
    for table in (project.score(), project.score(by="race")):
        columns = {"log_total", "log_mean", "log", "log_loss", "brier", "bias", "error", "p_winner"}
        rows = table.filter(pickers).select(columns & {*table.columns})
        assert all(column.is_null().all() for column in rows)
    for name in ("decomposition", "skill", "upsets", "murphy", "calibration_band"):
        assert project.table(name).filter(pickers).is_empty()
    assert not any(
        re.search("Pick|Share", a + b) for a, b in project.compare().select("a", "b").rows()
    )


@pytest.mark.parametrize(("kind", "seed"), [case for case in CASES if case[0] != "totals"])
def test_a_forecaster_with_little_coverage_changes_no_rank_on_a_shared_board(tmp_path, kind, seed):
    def ranks(project):
        shared = {s.name: s.part_of for s in project.load()[0].election.subsets if s.part_of}
        rows = project.score().drop_nulls("rank").select("subset", "forecaster", "rank", "races")
        return {(shared[subset], *rest) for subset, *rest in rows.rows() if subset in shared}

    before = ranks(build(tmp_path, kind, seed))
    config = json.loads((tmp_path / "config/mixed.yml").read_text())
    last = "Pick 1" if kind in ("picks", "one model") else "Chance 0"
    few = {"race": [f"Ward {n}" for n in range(seed, 24, 3)]}
    config["forecasters"]["Few"] = config["forecasters"][last] | {"where": few}
    assert ranks(write(tmp_path, {"config/mixed.yml": json.dumps(config)})) == before


@given(st.lists(st.sets(st.integers(0, 19), max_size=4), min_size=1, max_size=6), st.randoms())
def test_shared_races_keep_four_fifths_gain_someone_and_ignore_the_order(gaps, rng):
    def shared(pairs):
        forecasts = {f"F{n}": [NONE if r in own else 0.6 for r in range(20)] for n, own in pairs}
        election = make(forecasts, [0] * 20)
        races = shared_races(election, election.covered, election.subsets[0].races)
        return None if races is None else {r for r in range(20) if not races[r]}

    pairs = list(enumerate(gaps))
    dropped = shared(pairs)
    assert dropped == shared(rng.sample(pairs, len(pairs)))
    assert (dropped is not None) == any(0 < len(own) <= 2 for own in gaps)
    if dropped is not None:
        assert len(dropped) <= 4
        assert any(own and own <= dropped for own in gaps)


def beaten_by(project, subset, leader, score):
    """Worked out from the table of races alone."""
    races = project.table("subsets").filter(subset=subset)["race"].to_list()
    rows = project.score(by="race").filter(pl.col("race").is_in(races)).drop_nulls(score)
    pairs = rows.join(rows.filter(forecaster=leader), on="race")
    gain = (pl.col(score) - pl.col(f"{score}_right")).sum() * (-1 if score == "brier" else 1)
    return set(
        pairs.group_by("forecaster").agg(gain=gain).filter(pl.col("gain") > 1e-9)["forecaster"]
    )


def test_no_finding_crowns_anyone_without_naming_who_beat_them(tmp_path):
    met = 0
    for kind, seed in CASES:
        project = build(tmp_path / f"{kind}{seed}", kind, seed)
        project.generate()
        text = html.unescape((project.root / "reports/mixed/index.md").read_text("utf-8"))
        score = project.load()[0].election.rank_by
        for finding in re.findall(r'<p class="bs-finding">(.*)|<li><h3>\w+</h3><p>(.*?)</p>', text):
            for leader, where in re.findall(CROWNS, said := "".join(finding)):
                for subset in re.findall("Council|Board", where) or ["All races"]:
                    for rival in beaten_by(project, subset, leader, score):
                        assert re.search(f"{rival} did better|So did [^.]*{rival}", said), said
                        met += 1
    assert met > 5
