import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ballotscore.errors import Problems
from ballotscore.sources.units import check_hundredths
from ballotscore.tabular.numbers import read_amounts, read_cells
from tests.tabular.reading import column


def proportions(*cells, unit="fraction", **options):
    table, problems = column(cells), Problems()
    read = read_cells(table, "x", unit, problems, **options)
    check_hundredths(table, {"x": read}, unit, problems)
    return read.values.tolist(), "\n".join(map(str, problems.found))


def amounts(*cells, decimal=None, whole=False):
    problems = Problems()
    numbers = read_amounts(column(cells), "x", decimal, problems, whole=whole)
    return numbers.tolist(), "\n".join(map(str, problems.found))


@pytest.mark.parametrize("unit", ["fraction", "percent", "cents"])
@pytest.mark.parametrize("cell", ["47%", "47,0\xa0%", "$0.47", "0,47 €", "47¢", "47c", "４７％"])
def test_a_sign_in_the_cell_speaks_for_itself(cell, unit):
    assert proportions(cell, unit=unit) == ([0.47], "")


@pytest.mark.parametrize(
    ("cell", "unit", "value"),
    [
        (".0166", "fraction", 0.0166),
        ("3.125e-4", "fraction", 0.0003125),
        ("6,00E-05", "fraction", 0.00006),
        (" 0,47 ", "fraction", 0.47),
        ("'0.47", "fraction", 0.47),
        ("1.0000000001", "fraction", 1),
        ("0", "fraction", 0),
        ("47", "percent", 0.47),
        ("47", "cents", 0.47),
    ],
)
def test_bare_numbers(cell, unit, value):
    assert proportions(cell, unit=unit) == ([value], "")


@pytest.mark.parametrize("cell", [None, "", " ", "NA", "n/a", "#N/A", "NaN", "—", "null"])
def test_an_empty_cell_is_never_a_zero(cell):
    for [value], said in (proportions(cell), amounts(cell)):
        assert math.isnan(value)
        assert not said


@pytest.mark.parametrize(
    ("cell", "remedy"),
    [
        ("47", "`unit: percent`"),
        ("<1%", '`stands_for: {"<1%": 0.005}`'),
        (">99%", '`stands_for: {">99%": 0.995}`'),
        ("120%", "not between 0% and 100%"),
        ("-0.1", "not between 0% and 100%"),
        ("inf", "not a number"),
        ("#DIV/0!", "not a number"),
        ("0.4.7", "not a number"),
    ],
)
def test_a_fault_is_reported_once_with_its_line_and_remedy(cell, remedy):
    values, said = proportions("0.5", cell, cell)
    assert np.isnan(values).tolist() == [False, True, True]
    assert said.startswith(f"f.csv, line 3: 'x' holds '{cell}'")
    assert remedy in said
    assert "line 4" not in said


def test_the_config_says_what_a_cell_stands_for():
    meanings = {"<1%": 0.004, "100": 0.996}
    read = proportions("< 1 %", "100", "100.0", "50", unit="percent", stands_for=meanings)
    assert read == ([0.004, 0.996, 0.996, 0.5], "")


def test_fractions_under_unit_percent_are_caught():
    assert "remove `unit`" in proportions("0.47", "1", unit="percent")[1]
    assert proportions("0.5", "60", unit="percent") == ([0.005, 0.6], "")


def test_a_margin_may_be_negative():
    assert proportions("−2.5%", "+0.1", lowest=-1) == ([-0.025, 0.1], "")


@pytest.mark.parametrize("mark", [",", ".", " ", "\u202f", "'", "’", ""])
def test_votes_with_any_thousands_separator(mark):
    assert amounts(f"1{mark}234", "56", whole=True) == ([1234, 56], "")
    assert amounts(f"1{mark}234{mark}567", f"1{mark}230") == ([1234567, 1230], "")


def test_the_column_decides_the_decimal_mark():
    assert amounts("1.234", "0.5") == ([1.234, 0.5], "")
    assert amounts("1.234", "0,5") == ([1234, 0.5], "")
    assert amounts("12,34,567", "1200.0", whole=True) == ([1234567, 1200], "")


def test_an_amount_that_fits_both_marks_is_refused():
    assert "line 3: 'x' holds '1,234', which could be thousands" in amounts("7", "1,234")[1]
    assert amounts("1,234", decimal=",") == ([1.234], "")
    assert amounts("1,234", decimal=".") == ([1234], "")
    assert "line 4: 'x' holds '2,5'" in amounts("0.5", "1.5", "2,5")[1]


@given(st.floats(0, 1), st.sampled_from(["{!r}", "{:.17e}", "${:.17f}", "{:.15%}"]), st.booleans())
def test_a_formatted_proportion_reads_back(value, form, comma):
    text = form.format(value).replace(".", "," if comma else ".")
    assert proportions(text) == ([pytest.approx(value, abs=1e-15)], "")


@given(st.lists(st.integers(0, 10**10), min_size=1), st.sampled_from(",. '"))
def test_formatted_votes_read_back(votes, mark):
    assert amounts(*(f"{n:,}".replace(",", mark) for n in votes), whole=True) == (votes, "")


@given(st.text("0123456789.,e+-%$ <٣") | st.text())
def test_any_cell_is_in_range_or_not_a_number(cell):
    [p], _ = proportions(cell)
    [amount], _ = amounts(cell)
    assert math.isnan(p) or 0 <= p <= 1
    assert not math.isinf(amount)
