import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ballotscore.text.names import fold, natural, slug, slugs


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Doña Ana", " DONA\xa0ANA "),
        ("Doña", "Don\u0303a"),
        ("Łódź", "lodz"),
        ("Gießen", "GIESSEN"),
        ("D’Amato", "d'amato"),
        ("New York", "NewYork"),
        ("Biden.", "Biden"),
        ("001", "1.0"),
        ("000", "0"),
        ("ME–01", "me-1"),
    ],
)
def test_spellings_of_one_name(a, b):
    assert fold(a) == fold(b)


@pytest.mark.parametrize(
    ("a", "b"),
    [("1 11", "11 1"), ("10", "1"), ("1.05", "1.5"), ("1-10", "11-0"), ("か", "が"), (".", "")],
)
def test_different_names(a, b):
    assert fold(a) != fold(b)


def test_numbers_sort_by_size():
    assert sorted(["Seat 10", "seat 2", "Öland"], key=natural) == ["Öland", "seat 2", "Seat 10"]


def test_slugs_are_readable():
    assert slugs(["Davis's twelve", "Doña Ana", "../x"]) == ["daviss-twelve", "dona-ana", "x"]
    assert slug("CON").startswith("con-")


@given(st.lists(st.text("aA -é東", max_size=3) | st.text(), unique=True))
def test_slugs_are_safe_distinct_and_independent_of_order(names):
    found = slugs(names)
    assert len(set(found)) == len(names)
    assert all(re.fullmatch("[a-z0-9][a-z0-9-]{0,79}", each) for each in found)
    assert slugs(names[::-1]) == found[::-1]
