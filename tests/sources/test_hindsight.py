"""Forecasts that are later than the config knows."""

import pytest

from tests.support import CORPUS, needs_shared
from tests.trial import BITS, WIDE, holds, trial

TIMED = "columns: {race: race, time: day}, probabilities: {D: p}"


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        *(
            (cell, "name 'päivä' as `columns.time`")
            for cell in ("2026-11-18", "18.11.2026", "1795000000", "46344", "2026-11-03 21:30")
        ),
        *((cell, BITS) for cell in ("2026-11-03", "11/3/26", "2026-11-01", "1961-08-04", "31000")),
    ],
)
def test_a_time_column_that_the_config_forgot(tmp_path, cell, expected):
    text = f"race,päivä,p|North,{cell},.8|South,{cell},.3|"
    holds(trial(tmp_path, forecasts=text), expected)
    holds(trial(tmp_path, forecasts=text, source=f"{WIDE}, issued: 2026-11-01"), BITS)


def test_an_undated_source_under_an_early_cut_off(tmp_path):
    holds(trial(tmp_path, as_of="2026-09-01"), "'M' has no dates")
    holds(trial(tmp_path, as_of="2026-09-01", source=f"{WIDE}, issued: 2026-08-30"), BITS)


@pytest.mark.parametrize(
    ("zero", "before"), [("1960-01-01", 24412), ("1970-01-01", 20759), ("1904-01-01", 44866)]
)
def test_day_numbers_of_another_program(tmp_path, zero, before):
    text = f"race,day,p|North,{before},.8|South,{before},.3|North,{before + 6},.99|"
    holds(trial(tmp_path, forecasts=text, source=TIMED), f"`day_zero: {zero}`")
    holds(trial(tmp_path, forecasts=text, source=f"{TIMED}, day_zero: {zero}"), BITS)


def test_a_forecast_of_the_election_before(tmp_path):
    text = "race,day,p|North,2026-11-01,.8|South,2024-11-01,.3|"
    holds(trial(tmp_path, forecasts=text, source=TIMED), "line 3: the last forecast for 'South'")
    holds(trial(tmp_path, forecasts=text, source=f"{TIMED}, confirm: dates"), BITS)


def days(project):
    return [str(day) for day in project.table("forecast_history")["day"].unique().sort()]


def history(*runs):
    dates = ["2026-08-01", "2026-09-30", "2026-10-01", "2026-11-02"]
    return "race,day,kørt,p|" + "".join(
        f"North,{d},{r},.8|" for d, r in zip(dates, runs, strict=True)
    )


def test_backcasts_are_left_out_and_counted(tmp_path):
    text = history("2026-10-01 10:00", "2026-10-01 10:05", "2026-10-01 22:00", "2026-11-03 01:00")
    project = trial(tmp_path, forecasts=text, source=TIMED)
    assert days(project) == ["2026-10-01", "2026-11-02"]
    assert project.check()["left_out"][1].to_list() == [
        "2 backcasts, run after their date (see kørt)"
    ]
    assert len(days(trial(tmp_path, forecasts=text, source=f"{TIMED}, confirm: dates"))) == 4


@pytest.mark.parametrize(
    ("runs", "pointed_out"),
    [
        (["2026-11-03"] * 4, False),
        (["2026-09-30"] * 4, False),
        (["2026-08-02", "2026-10-01", "2026-10-02", "2026-11-03"], False),
        (["2026-11-02"] * 4, True),
        (["2026-11-18"] * 4, True),
    ],
    ids=["election day", "a primary", "next morning", "saved", "saved or run again"],
)
def test_other_columns_of_days_drop_no_row(tmp_path, runs, pointed_out):
    project = trial(tmp_path, forecasts=history(*runs), source=TIMED)
    assert len(days(project)) == 4
    assert ("backcasts" in " ".join(project.check()["remarks"][1])) == pointed_out


@needs_shared
def test_fivethirtyeights_seventy_backcast_days(tmp_path):
    path = CORPUS / "538/presidential_state_toplines_2020.csv"
    project = trial(
        tmp_path,
        "race,winner|Ohio,R|",
        date="2020-11-03",
        source=f"file: '{path}', where: {{state: Ohio}}, columns: {{race: state, time: modeldate}},"
        " probabilities: {D: winstate_chal}",
    )
    assert days(project)[0] == "2020-08-10"
    assert "70 backcasts, run after their date (see timestamp)" in project.check()["left_out"][1]
    assert project.table("horizon_scores")["days_before"].to_list() == [1, 7, 30]


def test_the_last_forecast_is_never_dropped_on_a_guess(tmp_path):
    early = "".join(f"North,2026-10-{day},2026-10-{day},.5|" for day in (28, 29, 30))
    text = f"race,day,saved,p|{early}North,2026-10-31,2026-11-04,.8|South,2026-10-31,2026-11-04,.3|"
    holds(trial(tmp_path, forecasts=text, source=TIMED), "the last forecast may be hindsight")
    holds(trial(tmp_path, forecasts=text, source=f"{TIMED}, confirm: dates"), BITS)
