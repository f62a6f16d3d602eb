from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ballotscore.text.dates import end_of, in_words, instant, parse_moment, start_of

NEW_YORK = ZoneInfo("America/New_York")


@pytest.mark.parametrize(
    "text",
    [
        *("2020-10-25", "2020/10/25", "20201025", "10/25/20", "25.10.2020", "25-Oct-20", "44129"),
        *("Sunday, October 25th, 2020", "25. Okt. 2020", "25 de octubre de 2020", "25OCT2020"),
        *("25 oct. 2020", "25 ottobre 2020", "25 de outubro de 2020", "25 oktober 2020"),
    ],
)
def test_days(text):
    assert set(parse_moment(text)) - {None} == {(datetime(2020, 10, 25), False)}


@pytest.mark.parametrize(
    "text",
    [
        *("2020-10-25 18:00", "2020-10-25T18:00:00.000", "10/25/2020 6:00:00 PM", "44129.75"),
        *("Oct 25, 2020 at 6 p.m.", "18:00:00  25 Oct 2020", "25.10.2020, 18:00 Uhr", "44129,75"),
        *("202010251800", "20201025180000"),
    ],
)
def test_times_without_a_zone(text):
    assert set(parse_moment(text)) - {None} == {(datetime(2020, 10, 25, 18), True)}


@pytest.mark.parametrize(
    "text",
    [
        *("2020-10-25T18:00:00Z", "20201025T180000Z", "2020-10-25 13:00:00 -0500"),
        *("2020-10-25 23:30+05:30", "2020-10-25 2pm ET", "2020-10-25 13:00 EST"),
        *("Sun, 25 Oct 2020 18:00:00 GMT", "2020-10-25 19:00 UTC+1", "1603648800", "1603648800000"),
    ],
)
def test_times_with_a_zone(text):
    assert set(parse_moment(text)) == {(datetime(2020, 10, 25, 18, tzinfo=UTC), True)}


def test_twelve_o_clock():
    hours = [parse_moment(f"2020-10-25 12:30 {half}").day_first.when.hour for half in ("AM", "PM")]
    assert hours == [0, 12]


@pytest.mark.parametrize(
    "text",
    [
        *("", "2020", "Nov 2", "2020-11", "201112", "2020-02-30", "1.60365E+12", "9" * 400),
        *("2020-10-25 25:00", "2020-10-25 13:00 PM", "2020-10-25 18:00 AEST", "0001-01-01 00:00"),
        *("3 Junk 2026", "3 Market 2026", "Decent 3, 2026", "Nov 2020", "2 3", "1.5", "Seat 2 3"),
    ],
    ids=lambda text: text[:22],
)
def test_what_is_not_a_moment(text):
    assert parse_moment(text) == (None, None)


def test_days_when_the_clocks_change_are_23_and_25_hours_long():
    days = [date(2020, 3, 8), date(2020, 11, 1)]
    assert [(end_of(d, NEW_YORK) + 1 - start_of(d, NEW_YORK)) / 3.6e9 for d in days] == [23, 25]


def test_in_words():
    assert in_words(end_of(date(2020, 11, 2), NEW_YORK), NEW_YORK) == "2 Nov 2020"
    noon = instant(datetime(2020, 11, 2, 12), UTC)
    assert in_words(noon, NEW_YORK) == "2 Nov 2020, 07:00 EST"


@given(
    st.datetimes(datetime(1980, 1, 1), datetime(2060, 1, 1)),
    st.sampled_from(
        [
            ("%Y-%m-%dT%H:%M:%S", 0),
            ("%m/%d/%y %I:%M:%S %p", 0),
            ("%d.%m.%Y %H:%M:%S", 1),
            ("%A %d %B %Y, %H:%M:%S", 0),
            ("%H:%M:%S %b %d %Y", 1),
        ]
    ),
)
def test_a_formatted_time_reads_back(when, form):
    pattern, order = form
    text, expected = when.strftime(pattern), (when.replace(microsecond=0), True)
    assert parse_moment(text)[order] == parse_moment(text, pattern)[order] == expected


@given(st.text("0123456789-/.:+ TZpm", max_size=25) | st.text())
def test_any_text_is_a_plausible_moment_or_none(text):
    assert all(1800 <= each.when.year <= 2200 for each in parse_moment(text) if each)
