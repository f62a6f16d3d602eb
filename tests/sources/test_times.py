import re
from datetime import UTC, datetime

import pytest

from ballotscore.config.document import Document
from ballotscore.config.load import Config
from ballotscore.config.models import ElectionSpec, Forecasts
from ballotscore.errors import Problems
from ballotscore.sources.times import read_times
from ballotscore.text.dates import local
from tests.support import write
from tests.tabular.reading import column

SPEC = {"title": "T", "date": "2020-11-03", "results": {}, "forecasters": {"A": {}}}
CONFIG = Config(
    "e", ElectionSpec(**SPEC, time_zone="America/New_York"), Document("config/e.yml", {}, {})
)


def read(*cells, unit="line", **keys):
    """Each cell in UTC, to the minute, or else what was said."""
    problems = Problems()
    times = read_times(column(cells, unit), "x", Forecasts(**keys), CONFIG, problems)
    if problems.found:
        return "\n".join(map(str, problems.found))
    return [f"{local(time, UTC):%m-%d %H:%M}" for time in times.tolist()]


def test_a_day_ends_in_the_elections_zone_across_a_clock_change():
    days = ("2020-03-07", "2020-03-08", "2020-10-31", "2020-11-01")
    ends = ["03-08 04:59", "03-09 03:59", "11-01 03:59", "11-02 04:59"]
    assert read(*days) == read(*days, time_zone="Asia/Tokyo") == ends
    assert read("2020-11-01", day_means="start") == ["11-01 04:00"]


def test_a_time_is_in_its_own_zone_or_the_sources_or_the_elections():
    cells = ("2020-11-02 12:00", "2020-11-02 12:00+02:00")
    assert read(*cells) == ["11-02 17:00", "11-02 10:00"]
    assert read(*cells, time_zone="Europe/Berlin") == ["11-02 11:00", "11-02 10:00"]


def test_a_repeated_or_skipped_hour_takes_its_later_reading():
    assert read("2020-11-01 01:30", "2020-03-08 02:30") == ["11-01 06:30", "03-08 07:30"]


def test_a_column_of_midnights_holds_days():
    assert read("10/30/2020 12:00:00 AM") == ["10-31 03:59"]
    assert read("10/30/2020 12:00 AM", "10/30/2020 1:00 PM") == ["10-30 04:00", "10-30 17:00"]


def test_one_clear_date_decides_the_column():
    assert read("11/2/20", "10/25/20") == read("2.11.20", "25.10.20")
    assert read("11/2/20", "10/25/20") == ["11-03 04:59", "10-26 03:59"]


@pytest.mark.parametrize(
    ("cell", "meanings"),
    [
        ("11/2/2020", ["11-03 04:59", "02-12 04:59"]),
        ("11.02.20 6:05 PM", ["11-02 23:05", "02-11 23:05"]),
        ("18:05 PT, 11-02-2020", ["11-03 02:05", "02-12 02:05"]),
        ("11/2/2020 18:05:00 +0100", ["11-02 17:05", "02-11 17:05"]),
        ("20-11-02", ["11-03 04:59"]),
        ("20-Nov-02", ["11-03 04:59"]),
    ],
)
def test_a_doubtful_date_is_refused_with_patterns_that_work(cell, meanings):
    said = read(cell)
    assert said.startswith(f"f.csv, line 2: 'x' holds '{cell}', which could be")
    patterns = re.findall('time_format: "(.*?)"', said)
    assert [read(cell, time_format=pattern)[0] for pattern in patterns] == meanings


def test_faulty_dates_are_reported_by_line():
    assert "line 4: 'x' holds '25/10/20', with day and month the other way round" in read(
        "10/25/20", "10/26/20", "25/10/20"
    )
    assert "line 3: 'x' holds '2020-02-30', which is not a date" in read("2020-02-29", "2020-02-30")
    assert "line 3: 'x' holds '', which is not a date" in read("2020-02-29", None)
    assert "does not fit '%d/%m/%Y'" in read("10/25/2020", time_format="%d/%m/%Y")


def test_a_sheet_that_swapped_some_days_and_months_is_refused():
    assert "the spreadsheet swapped" in read("10/25/2020", "2020-02-11 00:00:00", unit="row")
    assert read("10/25/2020", "2020-10-26 00:00:00", unit="row") == ["10-26 03:59", "10-27 03:59"]


@pytest.mark.parametrize(
    ("as_of", "day_means", "p"),
    [
        ("2020-11-02", "end", 0.6),
        ("2020-11-02 23:59", "end", 0.5),
        ("2020-11-03 12:00", "end", 0.6),
        ("2020-11-03 12:00", "start", 0.7),
    ],
)
def test_a_closing_price_cannot_leak_past_the_cut_off(tmp_path, as_of, day_means, p):
    config = f"""
        title: T
        date: 2020-11-03
        as_of: {as_of}
        time_zone: America/New_York
        candidates: [D, R]
        results: {{file: r.csv, columns: {{race: race, winner: winner}}}}
        forecasters:
          A:
            file: f.csv
            columns: {{race: race, time: day}}
            probabilities: {{D: p}}
            day_means: {day_means}
    """
    days = "".join(f"X,{datetime(2020, 11, n):%d %b %Y},0.{n + 4}\n" for n in (1, 2, 3))
    files = {"config/e.yml": config, "r.csv": "race,winner\nX,D", "f.csv": f"race,day,p\n{days}"}
    assert write(tmp_path, files).score(by="race")["p_winner"].to_list() == [pytest.approx(p)]


def test_a_column_whose_name_says_utc_is_in_utc(tmp_path):
    config = """
        title: T
        date: 2020-11-03
        time_zone: America/Los_Angeles
        as_of: 2020-11-02 20:00
        candidates: [Ann, Bob]
        results: {file: r.csv, columns: {race: race, winner: winner}}
        forecasters:
          A: {file: f.csv, columns: {race: race, time: Date (UTC)}, probabilities: {Ann: p}}
    """
    rows = "race,Date (UTC),p\nX,2020-11-03 03:00,0.7\nX,2020-11-03 05:00,0.9\n"
    files = {"config/e.yml": config, "r.csv": "race,winner\nX,Ann\n", "f.csv": rows}
    assert write(tmp_path, files).score(by="race")["p_winner"].to_list() == [0.7]


def test_a_text_file_that_a_spreadsheet_half_converted_is_refused():
    assert "the spreadsheet swapped" in read("2020-02-11", "10/31/2020")
