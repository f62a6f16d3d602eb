"""Totals and control, from the files to their scores. All data is made up."""

from math import log2

import pytest
from pytest import approx

from tests.support import refusal
from tests.trial import WIDE, trial

SEATS = "{name: Seats, held: {D: 3, R: 2}, control: {D: 4}}"
OPEN = "race,winner|North,|South,R|"


def project(root, entry, text="", *, total=SEATS, **options):
    """D holds three and wins North, which makes four of seven. T forecasts nothing else."""
    forecasters = f"{{M: {{file: f.csv, {WIDE}}}, T: {{total: {entry}}}}}"
    return trial(root, files={"t.csv": text}, total=total, forecasters=forecasters, **options)


def scores(*arguments, **options):
    [row] = project(*arguments, **options).table("total_scores").to_dicts()
    return {key: value for key, value in row.items() if value is not None}


@pytest.mark.parametrize(
    ("entry", "text", "expected"),
    [
        ("{control: 75%}", "", {"control_log": log2(0.75), "control_brier": 0.0625}),
        ("{candidate: REP, control: .25}", "", {"result": 3, "control_log": log2(0.75)}),
        (
            "{estimate: 3, low: 3, high: 3, level: .8}",
            "",
            {"error": 1, "covered": False, "interval_score": 10},
        ),
        ("{estimate: 3, low: 2, high: 4, level: .8}", "", {"covered": True, "interval_score": 2}),
        (
            "{file: t.csv, unit: percent, columns: {time: t, control: p, estimate: n}}",
            "t,p,n|2026-11-04,99,4|2026-11-02,60,5|2026-11-01,40,3|",
            {"p_control": 0.6, "error": -1},
        ),
        (
            "{file: t.csv, unit: percent, columns: {value: n, probability: p}}",
            "n,p|5,10|3,50|4,40|",
            {"estimate": 3, "low": 3, "high": 4, "p_control": 0.5, "crps": 0.26, "percentile": 0.7},
        ),
        (
            "{file: t.csv, columns: {time: t, control: p, estimate: n}}",
            "t,p,n|2026-10-31,.7,5|2026-11-01,,4|",
            {"p_control": 0.7, "estimate": 4},
        ),
        ("{file: t.csv, columns: {draw: n}}", "chain,n|1,3|1,5|2,5|2,3|", {"p_control": 0.5}),
        ("{file: t.csv, columns: {draw: n}}", "n|3|3|4|5|", {"p_control": 0.5, "crps": 0.3125}),
        (
            "[{file: t.csv, columns: {draw: n}}, {control: .9}]",
            "n|3|5|",
            {"p_control": 0.9, "crps": 0.5},
        ),
        (
            "[{file: t.csv, issued: 2026-11-02, columns: {draw: n}}, "
            "{control: .9, issued: 2026-06-01}]",
            "n|3|5|",
            {"p_control": 0.5},
        ),
    ],
)
def test_each_form(tmp_path, entry, text, expected):
    found = scores(tmp_path, entry, text)
    assert {key: found[key] for key in expected} == approx(expected)


def test_a_forecaster_of_totals_joins_no_leaderboard_and_ignores_the_defaults(tmp_path):
    made = project(tmp_path, "{estimate: 4}", defaults=f"{{file: f.csv, {WIDE}}}")
    assert made.score()["forecaster"].to_list() == ["M"]
    assert made.cautions() == []


@pytest.mark.parametrize(("needed", "log"), [(3, log2(0.75)), (4, None), (5, log2(0.25))])
def test_control_is_scored_once_no_open_race_can_change_it(tmp_path, needed, log):
    total = SEATS.replace("4", str(needed))
    found = scores(tmp_path, "{control: .75, estimate: 4}", total=total, results=OPEN)
    assert found.get("control_log") == log
    assert {"result", "error"}.isdisjoint(found)


def test_a_late_total_is_left_out_and_pointed_out(tmp_path):
    made = project(tmp_path, "{estimate: 4, issued: 2026-11-03}")
    assert made.table("total_scores").is_empty()
    assert "T has no forecast of Seats by the cut-off" in made.cautions()[0]


def test_ranks_over_parties_are_on_the_same_parties(tmp_path):
    given = {"A": "D: 5, R: 3, G: 0", "B": "D: 4, R: 2, G: 4", "C": "D: 4, R: 3, Other: 9"}
    entries = ", ".join(f"{name}: {{total: {{estimate: {{{x}}}}}}}" for name, x in given.items())
    made = trial(tmp_path, total="{result: {D: 4, R: 3, G: 1}}", forecasters=f"{{{entries}}}")
    columns = "forecaster", "rank", "absolute_error", "shared_rank", "shared_error"
    assert made.table("total_errors").select(columns).rows() == [
        ("A", 1, approx(2 / 3), 2, 0.5),
        ("B", 2, approx(4 / 3), 2, 0.5),
        ("C", None, 0, 1, 0),
    ]
    assert made.build().elections == 1


@pytest.mark.parametrize(
    ("entry", "text", "total", "said"),
    [
        ("{estimate: 52}", "", SEATS, "add up to 7"),
        ("{file: t.csv, columns: {draw: n}}", "n|1|2|30|", SEATS, "add up to 7"),
        ("{control: .6}", "", "{name: Seats}", "nothing says what 'D' needs"),
        ("{estimate: 1}", "", "{control: {D: 51}}", "there are 2 in all"),
        ("{estimate: 1}", "", "{held: {Dems: 3}}", "'Dems' is named by neither"),
        ("{estimate: 1}", "", "{office: Senate}", "no race in the results has the office"),
        ("{estimate: 1}", "", "[{name: A}, {name: B}]", "which total this is"),
        ("{name: Seets, estimate: 1}", "", SEATS, "Did you mean 'Seats'"),
        ("{estimate: 4, low: 3}", "", SEATS, "needs `low`, `high` and `level`"),
        ("{low: 5, high: 3, level: .8}", "", SEATS, "Swap `low` and `high`"),
        ("{estimate: 6, low: 3, high: 5, level: .8}", "", SEATS, "outside its interval"),
        ("{control: 64}", "", SEATS, "0.64 or 64%"),
        ("{estimate: 0.52}", "", SEATS, "which holds 3"),
        ("{estimate: 4}", "", "{held: {D: 3}, result: 1}", "less than the 3 that it held"),
        ("[{control: .7}, {candidate: R, control: .6}]", "", SEATS, "sum to 1.3"),
        ("{file: t.csv, columns: {draw: n}}", "who,n|D,5|R,3|D,5|R,3|", SEATS, "differ by 'who'"),
        (
            "{file: t.csv, columns: {draw: n}}",
            "t,n|" + "2026-08-01,3|" * 2 + "2026-11-01,5|" * 3,
            SEATS,
            "differ by 't'",
        ),
        ("{file: t.csv, estimate: 4}", "", SEATS, "exactly one way"),
        (
            "{file: t.csv, columns: {estimate: n}}",
            "n|3|4|",
            SEATS,
            "t.csv, line 3: 'D' already has",
        ),
        (
            "{file: t.csv, columns: {value: n, probability: p}}",
            "n,p|3,.5|4,1|",
            SEATS,
            "sums to 1.5",
        ),
        ("{file: t.csv, columns: {estimate: n}}", "n,at|4,2026-11-09|", SEATS, "after the cut-off"),
        ("[{estimate: 3}, {estimate: 4}]", "", SEATS, "already has another estimate"),
    ],
)
def test_what_is_refused(tmp_path, entry, text, total, said):
    assert said in refusal(project(tmp_path, entry, text, total=total))


def test_simulations_are_draws_of_the_total(tmp_path):
    forecasters = "{T: {simulations: {file: s.csv}}}"
    files = {"s.csv": "North,South|D,D|D,R|R,R|R,R|"}
    [row] = (
        trial(tmp_path, files=files, total=SEATS, forecasters=forecasters)
        .table("total_scores")
        .to_dicts()
    )
    assert (row["p_control"], row["crps"]) == (0.5, 0.3125)


def test_an_ignored_race_cannot_drop_out_of_a_total_unasked(tmp_path):
    assert "drops 'North'" in refusal(project(tmp_path, "{estimate: 4}", ignore_races="[North]"))
    total = "{held: {D: 4, R: 2}, control: {D: 4}, confirm: held}"
    assert scores(tmp_path, "{estimate: 4}", total=total, ignore_races="[North]")["result"] == 4


def test_one_file_holds_the_totals_of_several_forecasters(tmp_path):
    entry = "{All: {total: {file: t.csv, columns: {forecaster: who, estimate: seats}}}}"
    project = trial(tmp_path, files={"t.csv": "who,seats|Ann,2|Bob,1|"}, forecasters=entry)
    rows = project.table("total_scores").select("forecaster", "estimate", "result").rows()
    assert rows == [("Ann", 2, 1), ("Bob", 1, 1)]
