import gzip
import json
from datetime import UTC, date, datetime

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ballotscore import InputError, limits
from ballotscore.text.dates import parse_moment
from tests.tabular.reading import complaint, grid, parquet, rows, workbook, zipped

TABLE = [["race", "p"], ["A", 0.5]]
RECORDS = [{"race": "A", "p": 0.5}, {"race": "01", "p": None}]

pytestmark = pytest.mark.usefixtures("either_size")


def test_a_sheet_counts_its_own_rows():
    book = workbook(
        {"S": [[], ["", "Title"], [], ["", "race", "p"], [], ["", "A", 0.5], ["Total"]]}
    )
    assert rows(book) == [(6, "", "A", "0.5")]
    assert grid(book).unit == "row"
    assert grid(book).notes == ((7, "Total"),)


@pytest.mark.parametrize("date_1904", [False, True])
@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (1e-12, "1e-12"),
        (0.1234567890123, "0.1234567890123"),
        (7, "7"),
        (1604361600000, "1604361600000"),
        ("007", "007"),
        ("1.230", "1.230"),
        (True, "true"),
        (datetime(2020, 11, 2, 18, 30), "2020-11-02 18:30:00"),
    ],
)
def test_a_cell_arrives_whole(cell, text, date_1904):
    book = workbook({"S": [["race", "p"], ["A", cell]]}, date_1904=date_1904)
    assert rows(book) == [(2, "A", text)]


def test_a_formula_gives_its_value_or_its_error():
    def fill(sheet):
        sheet.write_column(0, 0, ["race", "A", "B"])
        sheet.write(0, 1, "p")
        sheet.write_formula(1, 1, "=1/2", None, 0.5)
        sheet.write_formula(2, 1, "=1/0", None, "#DIV/0!")

    assert rows(workbook({"S": fill})) == [(2, "A", "0.5"), (3, "B", "#DIV/0!")]


def test_the_sheet_is_found_by_its_columns_or_its_name():
    assert rows(workbook({"About": [["Read me"]], "Empty": [], "Data": TABLE})) == [(2, "A", "0.5")]
    two = workbook({"House": TABLE, "Senate": [["race", "p"], ["B", 1]]})
    assert rows(two, sheet="senate") == [(2, "B", "1")]
    assert "Set `sheet` to one of 'House', 'Senate'" in complaint(two)
    assert "Did you mean 'Senate'?" in complaint(two, sheet="Senat")
    assert "no sheet has a column 'state'" in complaint(two, wanted=["state"])
    assert "the sheet is empty" in complaint(workbook({"S": []}))


def test_a_stray_cell_far_away_is_refused_but_a_stray_format_is_not():
    def fill(value):
        def write(sheet):
            sheet.write_row(0, 0, TABLE[0])
            sheet.write_row(1, 0, TABLE[1])
            sheet.write(1_000_000, 16_000, value, sheet.default_date_format)

        return workbook({"S": write})

    assert "1,000,001 rows and 16,001 columns are mostly gaps" in complaint(fill("x"))
    assert rows(fill(None)) == [(2, "A", "0.5")]


def test_parquet_of_any_type_becomes_text():
    noon = datetime(2020, 11, 2, 12, tzinfo=UTC)
    frame = pl.DataFrame(
        {
            "race": pl.Series(["01"], dtype=pl.Categorical),
            "p": [{"dem": 1e-12}],
            "list": [[1]],
            "day": [date(2020, 11, 2)],
            "time": pl.Series([noon]).dt.convert_time_zone("America/New_York"),
        }
    )
    assert grid(parquet(frame)).header == ["race", "p.dem", "day", "time"]
    [(*cells, time)] = rows(parquet(frame))
    assert cells == [1, "01", "1e-12", "2020-11-02"]
    assert parse_moment(time).day_first.when == noon


@given(st.integers(4, 400))
def test_a_cut_parquet_file_is_refused(size):
    assert "Parquet file cannot be read" in complaint(parquet(pl.DataFrame(RECORDS))[:size])


def test_parquet_is_counted_before_it_is_read(monkeypatch):
    monkeypatch.setattr(limits, "PARQUET_CELLS", 3)
    assert "4 cells, and the limit is 3" in complaint(parquet(pl.DataFrame(RECORDS)))


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    ("value", "records"),
    [
        (RECORDS, None),
        ({"version": 2, "tags": ["a"], "rows": RECORDS}, None),
        ({"runs": [{"Rows": RECORDS}], "others": [{}]}, "runs.0.rows"),
    ],
)
def test_json_records(value, records, indent):
    text = json.dumps(value, indent=indent)
    assert rows(text, "f.json", records=records) == [(1, "A", "0.5"), (2, "01", "")]


def test_json_fields_are_dotted_and_stay_as_written():
    text = '{"AZ": {"p": {"dem": 0.10, "all": [1]}, "won": true, "winner": null}}'
    read = grid(text, "f.json")
    cells = {name: cells[0] for name, cells in zip(read.header, read.columns, strict=True)}
    assert cells == {"key": "AZ", "p.dem": "0.10", "p.all": '["1"]', "won": "true", "winner": None}


@pytest.mark.parametrize("name", ["f.jsonl", "f.json", "f.txt"])
def test_json_lines_keep_their_lines(name):
    text = "\r\n\r\n".join(map(json.dumps, RECORDS))
    assert rows(text, name) == [(1, "A", "0.5"), (3, "01", "")]


@pytest.mark.parametrize(
    ("text", "records", "cause"),
    [
        ('[\n{"a": 1},\n{"a": 2,}]', None, "line 3: this is not valid JSON"),
        ('{"a": 1}\n{"a": 2}\n\n{"a": ', None, "line 4: this is not valid JSON"),
        ('[{"a": 1}, 7]', None, "record 2: '7' stands where a record"),
        ('{"a": [{}], "b": [{}]}', None, "The keys here are 'a', 'b'"),
        ('{"rows": [{}]}', "row", "Did you mean 'rows'?"),
        ('[{"a": "\\ud83d"}]', None, "half of a character"),
        ('[{"\\ud83d": 1}]', None, "half of a character"),
        ("[" * 100_000, None, "nested past the limit"),
        (json.dumps([{str(n): 1} for n in range(20_000)]), None, "mostly gaps"),
        (json.dumps([dict.fromkeys(range(25_001))]), None, "the limit is 25,000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_faulty_json(text, records, cause):
    assert cause in complaint(text, "f.json", records=records)


SAMPLES = {
    "f.csv": b'Title\nrace,p\n"A, a",0.5\nB,1\nSource: AP\n',
    "f.json": json.dumps({"rows": RECORDS}).encode(),
    "f.jsonl": "\n".join(map(json.dumps, RECORDS)).encode(),
    "f.csv.gz": gzip.compress(b"race,p\nA,0.5\n", mtime=0),
    "f.zip": zipped({"f.csv": "race,p\nA,0.5\n"}),
    "f.xlsx": workbook({"S": TABLE}),
}


@pytest.mark.parametrize("name", SAMPLES)
@given(st.floats(0, 1), st.integers(0, 4), st.binary(max_size=4))
def test_a_damaged_file_gives_a_table_or_a_refusal_that_names_it(name, where, lost, gained):
    data = SAMPLES[name]
    at = int(where * len(data))
    try:
        read = grid(data[:at] + gained + data[at + lost :], name)
    except InputError as error:
        assert str(error).startswith(name)
    else:
        assert [len(cells) for cells in read.columns] == [len(read.lines)] * len(read.header)
