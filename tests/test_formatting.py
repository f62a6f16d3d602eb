import math
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ballotscore.formatting import brief, count, day_span, number, percent, series, signed, some_of


@pytest.mark.parametrize(
    ("p", "text"),
    [
        (0, "0%"),
        (1, "100%"),
        (0.726, "72.6%"),
        (0.9996, "99.96%"),
        (0.0004, "0.04%"),
        (0.00004, "0.004%"),
        (1e-9, "<0.001%"),
        (1 - 1e-9, ">99.999%"),
        (math.nan, "–"),
        (None, "–"),
    ],
)
def test_percent(p, text):
    assert percent(p) == text


@given(st.floats(0.01, 15))
def test_only_certainty_reads_as_certainty(digits):
    for p in (10**-digits, 1 - 10**-digits):
        assert 0 < float(percent(p).strip("<>%")) < 100


def test_numbers():
    values = [-7.4958, 1234.5, -0.001, -math.inf, math.nan, None]
    assert list(map(number, values)) == ["−7.50", "1,234.50", "0.00", "−∞", "–", "–"]
    assert list(map(signed, [0.2, -0.8, 0.001, math.inf])) == ["+0.20", "−0.80", "0.00", "+∞"]
    assert list(map(brief, [0, 100, 48.5, 16000, None])) == ["0", "100", "48.5", "16,000", "–"]


def test_counts():
    assert [count(1, "race"), count(1200, "race")] == ["1 race", "1,200 races"]
    assert count(2, "race is", "races are") == "2 races are"


@pytest.mark.parametrize(
    ("n", "total", "text"),
    [
        (0, 1, "No rival"),
        (1, 1, "The one rival"),
        (0, 2, "Neither rival"),
        (2, 2, "Both rivals"),
        (0, 3, "None of the 3 rivals"),
        (1, 3, "1 of 3 rivals"),
        (3, 3, "All 3 rivals"),
    ],
)
def test_some_of(n, total, text):
    assert some_of(n, total, "rival") == text


def test_series():
    texts = [series("ABCDE"[:n], 3) for n in range(5)]
    assert texts == ["", "A", "A and B", "A, B and C", "A, B and 2 others"]
    assert series("AB", last="or") == "A or B"


def test_day_span():
    day = date(2020, 11, 2)
    assert day_span(day, day) == "2 Nov"
    assert day_span(date(2020, 10, 30), day) == "30 Oct to 2 Nov"
    assert day_span(date(2019, 11, 2), day) == "2 Nov 2019 to 2 Nov 2020"
