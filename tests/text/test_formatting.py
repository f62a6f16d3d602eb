import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ballotscore.text.formatting import (
    brief,
    count,
    number,
    percent,
)
from ballotscore.text.words import english, series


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
    assert [number(x, sign=True) for x in (0.2, -0.8, 0.001, math.inf)] == [
        "+0.20",
        "−0.80",
        "0.00",
        "+∞",
    ]
    assert list(map(brief, [0, 100, 48.5, 16000, None])) == ["0", "100", "48.5", "16,000", "–"]


def test_counts():
    assert [count(1, "race"), count(1200, "race")] == ["1 race", "1,200 races"]
    assert count(2, "race is", "races are") == "2 races are"


def test_series():
    texts = [series("ABCDE"[:n], 3) for n in range(5)]
    assert texts == ["", "A", "A and B", "A, B and C", "A, B and 2 others"]
    assert english().series("AB", last="or") == "A or B"
