import csv
import io
import json
import math
from datetime import UTC, date, datetime

import polars as pl
import pytest

from ballotscore.export import as_downloads, to_csv, to_json


def through_csv(**columns):
    return list(csv.DictReader(io.StringIO(to_csv(pl.DataFrame(columns)), newline="")))


def test_csv_keeps_full_precision_infinity_and_gaps():
    rows = through_csv(log=[-1 / 3, -math.inf], rank=[1, None])
    assert rows == [{"log": repr(-1 / 3), "rank": "1"}, {"log": "-inf", "rank": ""}]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-A1", "@x", " =1", "\tx"])
def test_csv_disarms_a_formula_and_json_leaves_it(name):
    assert through_csv(name=[name]) == [{"name": f"'{name}"}]
    assert json.loads(to_json(pl.DataFrame({"name": [name]}))) == [{"name": name}]


@pytest.mark.parametrize("name", ['a,"b"', "a=b", "東京", "two\nlines"])
def test_csv_leaves_other_names_alone(name):
    assert through_csv(name=[name]) == [{"name": name}]


@pytest.mark.parametrize(("last", "written"), [(0.5, 0.5), (-math.inf, "-inf"), (math.inf, "inf")])
def test_json_is_the_same_with_and_without_infinity(last, written):
    table = pl.DataFrame({"log": [-1 / 3, None, last]}).with_columns(
        day=date(2020, 11, 2), time=datetime(2020, 11, 2, 21, 24, tzinfo=UTC)
    )
    when = {"day": "2020-11-02", "time": "2020-11-02T21:24:00Z"}
    assert json.loads(to_json(table)) == [{"log": log} | when for log in (-1 / 3, None, written)]


@pytest.mark.parametrize(
    ("limit", "names"),
    [
        (10**6, ["t.csv", "t.json"]),
        (50_000, ["t.csv"]),
        (30_000, ["t.csv.gz"]),
        (18_000, ["t-1.csv.gz", "t-2.csv.gz"]),
    ],
)
def test_no_download_passes_the_limit_or_loses_a_row(monkeypatch, limit, names):
    monkeypatch.setattr("ballotscore.export.DOWNLOAD_BYTES", limit)
    table = pl.DataFrame({"row": range(2000), "log": [math.sin(n) for n in range(2000)]})
    assert list(files := as_downloads(table, "t")) == names
    parts = as_downloads(table, "t", large=True)
    assert max(map(len, (files | parts).values())) <= limit
    assert pl.concat(pl.read_csv(files[name]) for name in names if "csv" in name).equals(table)
    assert pl.concat(map(pl.read_parquet, parts.values())).equals(table)
