"""Ordinary files are read, or their true fault is named. All data is synthetic."""

import gzip
import io
import json
import lzma
import math
import pickle
import tarfile

import pandas as pd
import pytest
import xlsxwriter

from tests.support import refusal, write

pytestmark = pytest.mark.usefixtures("either_size")
RIGHT = pytest.approx(math.log2(0.8 * 0.7))
WIDE = "columns: {race: race}, probabilities: {D: p}"
LONG = "columns: {race: race, candidate: who, probability: p}"
FRAME = pd.DataFrame({"race": ["North", "South"], "p": [0.8, 0.3]})


def project(root, content, keys=WIDE):
    config = f"""
        title: Synthetic
        date: 2026-11-03
        candidates: [D, R]
        results: {{file: r.csv, columns: {{race: race, winner: winner}}}}
        forecasters: {{M: {{file: f, {keys}}}}}
    """
    results = "race,winner\nNorth,D\nSouth,R\n"
    return write(root, {"config/e.yml": config, "r.csv": results, "f": content})


def bits(*arguments):
    return project(*arguments).score()["log_total"][0]


def workbook(rows, merged=()):
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for cells in merged:
            sheet.merge_range(*cells, "")
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return data.getvalue()


def saved(text):
    """As text, as a European spreadsheet saves it, and as a workbook."""
    european = text.replace(",", ";").replace(".", ",").replace("\n", "\r\n").encode("utf-16")
    cells = [
        [float(c) if c[:1] in tuple("0.") else c for c in row.split(",")]
        for row in text.splitlines()
    ]
    return [text, european, workbook(cells)]


@pytest.mark.parametrize("orient", ["columns", "index", "records", "split", "table"])
def test_pandas_json(tmp_path, orient):
    assert bits(tmp_path, FRAME.to_json(orient=orient)) == RIGHT


def test_json_by_column_with_the_race_as_its_index(tmp_path):
    assert (
        bits(tmp_path, FRAME.set_index("race").to_json(), WIDE.replace("race: race", "race: key"))
        == RIGHT
    )
    assert bits(tmp_path, json.dumps(FRAME.to_dict("list"))) == RIGHT


@pytest.mark.parametrize(
    "text",
    [
        '"race" "p"\n"1" "North" 0.8\n"2" "South" 0.3\n',
        '"race" "p"\n"North" 0.8\n"South" 0.3\n',
        '"race" "p"\n"7" "North" 0,8\n"9" "South" 0,3\n',
        "race p\n1 North 0.8\n2 South 0.3\n",
        '"race"\t"p"\r\n"a"\t"North"\t0.8\r\n"b"\t"South"\t0.3\r\n',
    ],
)
def test_rs_write_table(tmp_path, text):
    assert bits(tmp_path, text) == RIGHT


def test_a_decimal_comma_is_not_taken_for_row_names(tmp_path):
    assert "beyond the last column" in refusal(project(tmp_path, "race,p\nNorth,0,8\nSouth,0,3\n"))


def test_merged_cells(tmp_path):
    rows = [
        ["race", "who", "p"],
        ["North", "D", 0.8],
        ["", "R", 0.2],
        ["South", "D", 0.3],
        ["", "R", 0.7],
    ]
    assert bits(tmp_path, workbook(rows, [(1, 0, 2, 0), (3, 0, 4, 0)]), LONG) == RIGHT
    for content in saved("race,who,p\nNorth,D,0.8\n,R,0.2\nSouth,D,0.3\n,R,0.7\n"):
        assert "merged with the one above, add `fill_down: [race]`" in refusal(
            project(tmp_path, content, LONG)
        )
        assert bits(tmp_path, content, f"{LONG}, fill_down: race") == RIGHT


@pytest.mark.parametrize(
    "top", ["race,D,,R,\n,chance,vote,chance,vote", ",D,D,R,R\nrace,chance,vote,chance,vote"]
)
def test_a_header_of_two_rows(tmp_path, top):
    for content in saved(f"A title\n{top}\nNorth,0.8,0.6,0.2,0.4\nSouth,0.3,0.4,0.7,0.6\n"):
        keys = "columns: {race: race}, probabilities: {D: D chance, R: R chance}"
        assert bits(tmp_path, content, keys) == RIGHT
        assert "D vote" in [
            column.name for column in project(tmp_path, content).inspect("f").columns
        ]


def test_of_two_tables_the_one_with_the_columns_is_read(tmp_path):
    for content in saved(
        "race,p\nNorth,0.8\nSouth,0.3\n\nTurnout\nplace,year,share\nNorth,last,0.6\nSouth,last,0.5\n"
    ):
        assert bits(tmp_path, content) == RIGHT
        assert "another table" in str(project(tmp_path, content).check()["remarks"][1].to_list())


@pytest.mark.parametrize(
    "second", ["race,p\nNorth,0.8\nSouth,0.3", "p,q,race\n0.8,0.2,North\n0.3,0.7,South"]
)
def test_two_tables_with_the_same_columns_are_told_apart(tmp_path, second):
    for content in saved(f"May\nrace,p\nNorth,0.5\nSouth,0.5\n\nJune\n{second}\n"):
        said = refusal(project(tmp_path, content))
        assert " 7: a second table starts here" in said
        assert "'May', 'June'" in said
        assert bits(tmp_path, content, f"{WIDE}, table: june") == RIGHT
        assert bits(tmp_path, content, f"{WIDE}, table: 1") == -2


@pytest.mark.parametrize("form", ["text", "lists", "python"])
def test_lists_in_cells_run_side_by_side(tmp_path, form):
    markets = [
        {"race": "North", "who": ["D", "R"], "p": ["0.8", "0.2"], "tags": ["a"]},
        {"race": "South", "who": ["R", "D"], "p": ["0.7", "0.3"], "tags": []},
    ]
    as_text = [
        {k: v if k == "race" else json.dumps(v) for k, v in each.items()} for each in markets
    ]
    content = {
        "text": json.dumps(as_text),
        "lists": json.dumps(markets),
        "python": pd.DataFrame(markets).to_csv(),
    }
    assert bits(tmp_path, content[form], LONG) == RIGHT


def test_a_field_that_a_record_and_its_parent_share_takes_the_parents_name(tmp_path):
    markets = [
        {"name": race, "contracts": [{"name": "D", "p": p}, {"name": "R", "p": 1 - p}]}
        for race, p in FRAME.values
    ]
    keys = (
        "records: markets.contracts, columns: {race: markets.name, candidate: name, probability: p}"
    )
    assert bits(tmp_path, json.dumps({"markets": markets}), keys) == RIGHT


def _tar():
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("f.csv"))
    return data.getvalue()


def _stata(version):
    FRAME.to_stata(data := io.BytesIO(), version=version)
    return data.getvalue()


@pytest.mark.parametrize(
    ("make", "name"),
    [
        (lambda: _stata(114), "a Stata file"),
        (lambda: _stata(118), "a Stata file"),
        (lambda: gzip.compress(b"X\n\0\0\0\3\0\4\3\0"), "an R data file"),
        (lambda: gzip.compress(b"RDX3\nX\n\0\0\0\3"), "an R data file"),
        (lambda: pickle.dumps(FRAME), "a Python pickle"),
        (lambda: lzma.compress(b"race,p\n"), "an .xz archive"),
        (_tar, "a .tar or .tar.gz archive"),
    ],
)
def test_other_formats_are_named(tmp_path, make, name):
    said = refusal(project(tmp_path, make()))
    assert f"this is {name}" in said
    assert "utf-16" not in said


@pytest.mark.parametrize(
    ("unit", "cells", "chance"),
    [
        ("fractional_odds", ["1/4", "1-4", "4/1 on", "0.25", "1 to 4"], 0.8),
        ("fractional_odds", ["evens", "EVS", "1"], 0.5),
        ("american_odds", ["-400", "−400", "-400.0"], 0.8),
        ("american_odds", ["+1900", '"+1,900"', "+1.900", "1900"], 0.05),
    ],
)
def test_odds(tmp_path, unit, cells, chance):
    for cell in cells:
        found = bits(tmp_path, f"race,p\nNorth,{cell}\n", f"{WIDE}, unit: {unit}, confirm: sides")
        assert 2**found == pytest.approx(chance), cell


@pytest.mark.parametrize("cell", ["04-Jan", "2026-01-04 00:00:00", "46026", "01.04.2026"])
def test_odds_that_a_spreadsheet_made_dates_are_refused(tmp_path, cell):
    said = refusal(project(tmp_path, f"race,p\nNorth,{cell}\n", f"{WIDE}, unit: fractional_odds"))
    assert "a spreadsheet turns those into dates" in said


def test_one_empty_column_of_a_sum_is_no_zero(tmp_path):
    keys = "columns: {race: race}, probabilities: {D: [a, b]}"
    assert project(tmp_path, "race,a,b\nNorth,.5,.3\nSouth,.3,\n", keys).score()["races"][0] == 1
