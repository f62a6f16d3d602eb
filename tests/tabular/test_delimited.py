import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ballotscore import InputError, limits
from tests.tabular.reading import complaint, grid, rows

pytestmark = pytest.mark.usefixtures("either_size")
TABLE = "race,p\nDoña Ana,47¢\n01,NA\n"
CELLS = [("Doña Ana", "47¢"), ("01", "NA")]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_separator_line_end_and_encoding(separator, end, encoding):
    data = TABLE.replace(",", separator).replace("\n", end).encode(encoding)
    assert rows(data) == [(2, *CELLS[0]), (3, *CELLS[1])]


@pytest.mark.parametrize("wanted", [(), ("race", "p")])
@pytest.mark.parametrize(
    "above",
    ["Forecast\n", "Forecast,\n,\n", "sep=,\n", "# a\n# b\n\n", "race\n", 'The 5" map\n', "\n\n"],
)
def test_titles_are_passed_over_and_counted(above, wanted):
    first = above.count("\n") + 2
    assert rows(above + TABLE, wanted=wanted) == [(first, *CELLS[0]), (first + 1, *CELLS[1])]


@pytest.mark.parametrize("wanted", [(), ("race", "p")])
def test_decimal_commas_are_not_separators(wanted):
    assert rows("race;p\nA;0,5\nB;0,25\n", wanted=wanted) == [(2, "A", "0,5"), (3, "B", "0,25")]


def test_lines_count_blanks_and_quoted_breaks():
    text = 'Title\rrace,"the\rp"\r\rA,"x\ry\rz"\r  \rB,1'
    assert rows(text, wanted=["race", "the p"]) == [(5, "A", "x\ny\nz"), (9, "B", "1")]


@pytest.mark.parametrize(
    ("line", "cells"),
    [
        ('"Smith, J",1', ("Smith, J", "1")),
        ('"J ""Jo"" Smith",1', ('J "Jo" Smith', "1")),
        ('J "Jo" Smith,1', ('J "Jo" Smith', "1")),
    ],
)
def test_quotes_as_people_type_them(line, cells):
    text = f"race,p\n{line}\n\n{line}\nZ,2\n"
    assert rows(text) == [(2, *cells), (4, *cells), (5, "Z", "2")]


@pytest.mark.parametrize("line", ['A, "0,5"', 'A,   "0,5"', '  "Smith, J",1', '"A" ,"1" ', '5",1'])
def test_a_quote_out_of_place_is_refused_on_its_line(line):
    message = complaint(f"race,p\nY,1\n{line}\n\n{line}\nZ,2\n")
    assert message.startswith("f.csv, line 3: a quotation mark is not closed, or is out of place")


@pytest.mark.parametrize("rest", ["C,3\n", '"C",3\n', '"C,3\n', 'C,"3"\n', ""])
def test_an_open_quote_is_refused_on_its_line(rest):
    message = complaint(f'Title\nrace,p\n"A\na",1\n"B,2\n{rest}')
    assert message.startswith("f.csv, line 5: a quotation mark is not closed")


@pytest.mark.parametrize(
    "below",
    [
        "Source: the state boards",
        "Source:,AP",
        "Total,1.5",
        "* provisional",
        "*Still being counted",
        "These were read off a chart.",
        "\nCompiled by the data desk\nJanuary",
        ",\n" * 5000 + "© 2020",
        "```",
    ],
    ids=lambda text: text[-20:],
)
def test_notes_below_are_set_aside(below):
    text = f"{TABLE}{below}\n"
    assert [row[1:] for row in rows(text)] == CELLS
    assert grid(text).notes[-1][0] == text.count("\n")


@pytest.mark.parametrize(
    "last",
    [
        "Georgia",
        "Georgia,,,",
        "\nDistrict of Columbia,,,",
        "Caithness Sutherland and Easter Ross and Cromarty,,,",
        "Wahlkreis 5: Kiel,,,",
        "(new) Kiel,,,",
        "* Georgia,0.5,,",
        "# 5,0.5,,",
        "Totnes,0.5,,",
        "North East Somerset and Hanham, Labour",
        "\nGeorgia, 0.5",
        ",0.5,,",
    ],
)
def test_a_last_row_that_may_be_real_is_kept(last):
    text = f"race,p,a,b\nA,1,,\n{last}\n"
    assert rows(text)[-1][:2] == (text.count("\n"), last.strip().split(",")[0])
    assert grid(text).notes == ()


def test_many_races_with_nothing_filled_in_are_all_kept():
    text = "race,p\nA,1\n" + "".join(f"Seat {n},\n" for n in range(250)) + "Source: AP\n"
    assert len(rows(text)) == 251
    assert grid(text).notes == ((253, "Source: AP"),)


def test_an_encoding_can_be_named():
    assert rows("race,p\nŁódź,1".encode("cp1250"), encoding="cp1250") == [(2, "Łódź", "1")]
    assert "line 2: this is not utf-8" in complaint(TABLE.encode("cp1252"), encoding="utf-8")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "the file is empty"),
        ("<!DOCTYPE html><p>Not found", "a web page"),
        (TABLE.encode("utf-16-le"), "encoding: utf-16-le"),
        (TABLE + "A\0,1", "line 4: this is not text"),
    ],
)
def test_what_is_no_table_is_named(content, cause):
    assert cause in complaint(content)


def test_limits_on_columns_and_gaps():
    assert "the limit is 25,000" in complaint("race,p" + ",x" * limits.COLUMNS + "\nA,1\n")
    assert "mostly gaps" in complaint("race,p" + ",x" * 1000 + "\n" + "A\n" * 30_000)


cell = st.text('ab ,;\t"\n', max_size=5).map(lambda text: f"x{text}x")


@given(st.lists(st.tuples(cell, cell), min_size=1), st.sampled_from(",;\t"), st.booleans())
def test_what_a_csv_writer_wrote_reads_back(table, separator, quote_all):
    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator, quoting=int(quote_all))
    writer.writerow(["race", "p"])
    expected = []
    for row in table:
        expected.append((out.getvalue().count("\n") + 1, *row))
        writer.writerow(row)
    assert rows(out.getvalue()) == expected


@settings(max_examples=300)
@given(st.lists(st.tuples(*[st.text('a"', max_size=4)] * 2), min_size=1, max_size=4))
def test_stray_quotes_never_swallow_a_row(table):
    body = "".join(f"{a},{b}\n" for a, b in table) + "Z,1\n"
    try:
        expected = len(list(csv.reader(io.StringIO(body), strict=True)))
    except csv.Error:
        expected = body.count("\n")
    try:
        assert len(grid("race,p\n" + body).lines) == expected
    except InputError as error:
        assert "a quotation mark is not closed" in str(error)
