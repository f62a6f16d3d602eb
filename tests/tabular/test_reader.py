import gzip
from pathlib import Path

import polars as pl
import pytest

from ballotscore import limits
from ballotscore.tabular import delimited
from tests.support import refusal, write
from tests.tabular.reading import parquet, workbook, zipped

pytestmark = pytest.mark.usefixtures("either_size")
CONFIG = """\
title: T
date: 2020-11-03
candidates: [D, R]
results: {file: r.csv, columns: {race: race, winner: winner}}
defaults: {probabilities: {D: p_dem}}
forecasters:
"""
FRAME = pl.DataFrame({"race": ["01", "NA"], "p_dem": [0.75, 0.125]})
CSV = FRAME.write_csv()
SCORED = {"01": 0.75, "NA": 0.875}
BY_COLUMN = "columns: {race: race}"


def project(root, files, *sources):
    sources = sources or [f"file: {next(iter(files))}, {BY_COLUMN}"]
    config = CONFIG + "".join(f"  F{n}: {{{source}}}\n" for n, source in enumerate(sources))
    return write(root, {"config/e.yml": config, "r.csv": "race,winner\n01,D\nNA,R\n", **files})


def scored(*arguments):
    return dict(project(*arguments).score(by="race").select("race", "p_winner").rows())


FORMATS = {
    "f.csv": CSV,
    "f.tsv": FRAME.write_csv(separator="\t"),
    "f.json": FRAME.write_json(),
    "f.jsonl": FRAME.write_ndjson(),
    "f.parquet": parquet(FRAME),
    "f.xlsx": workbook({"S": [FRAME.columns, *FRAME.rows()]}),
    "f.csv.gz": gzip.compress(CSV.encode()),
    "f.zip": zipped({"f.csv": CSV}),
    "typed.csv": " RACE ; P Dem ;\n 1 ; 0,75 ;\n;;\n RACE ; P Dem ;\n na ; 12,5 % ;\n",
}


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_scores(tmp_path, name):
    assert scored(tmp_path, {name: FORMATS[name]}) == SCORED


def test_a_glob_joins_files_whatever_their_layout(tmp_path):
    files = {"d/a.csv": "race,p_dem\n01,0.75", "d/b.csv": "Title\np_dem;x;race\n0,125;;NA"}
    assert scored(tmp_path, files, f"file: d/*.csv, {BY_COLUMN}") == SCORED


def test_a_pattern_takes_the_race_from_the_name(tmp_path):
    files = {"d/1_day.csv": "p_dem\n0.75", "d/NA_day.csv": "x,p_dem\n,0.125"}
    assert scored(tmp_path, files, "file: 'd/{race}_day.csv'") == SCORED


def test_a_fault_names_its_own_file_member_and_line(tmp_path):
    files = {"d/a.csv": CSV, "d/b.zip": zipped({"in/b.csv": "Title\r\rrace,p_dem\r\r01,1.2\r"})}
    said = refusal(project(tmp_path, files, f"file: d/*, {BY_COLUMN}"))
    assert "d/b.zip (b.csv), line 5: 'p_dem' holds '1.2'" in said


@pytest.mark.parametrize(
    "where",
    ["{model: NO}", "{model: [no, x]}", "{model: {not: old}}", "{n: {min: 1000, max: 2000}}"],
)
def test_where(tmp_path, where):
    text = 'race,p_dem,model,n\n01,0.75,No,"1,000.0"\nNA,0.125,NO.,2000\n01,7,old,5\n'
    assert scored(tmp_path, {"f.csv": text}, f"file: f.csv, {BY_COLUMN}, where: {where}") == SCORED


def test_a_filter_that_leaves_nothing_suggests_a_value(tmp_path):
    source = f"file: f.csv, {BY_COLUMN}, where: {{model: delux}}"
    said = refusal(project(tmp_path, {"f.csv": "race,p_dem,model\n01,1,deluxe"}, source))
    assert "config/e.yml, line 7: no row of f.csv is left" in said
    assert "Did you mean 'deluxe'?" in said


def test_a_shifted_row_is_not_lost_to_the_filter(tmp_path):
    text = "race,p_dem,model\n01,0,75,a\nNA,0.125,a\n"
    source = f"file: f.csv, {BY_COLUMN}, where: {{model: a}}"
    said = refusal(project(tmp_path, {"f.csv": text}, source))
    assert "f.csv, line 2: 'a' lies beyond the last column" in said


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("T\nrace,pdem2\n01,1", "line 2: there is no column 'p_dem', which config/e.yml, line 5"),
        ("race,p_dem,p_dem\n01,1,0", "2 different columns are called 'p_dem'"),
        ("race,p_dem\n", "no rows below the header"),
        ('{"history": []}', "the list of records is empty"),
        ("race,p_dem\n,\nSource: AP\n", "no rows below the header"),
    ],
)
def test_faulty_headers(tmp_path, text, cause):
    assert cause in refusal(project(tmp_path, {"f.csv": text}))


def test_check_names_the_rows_taken_as_notes(tmp_path):
    report = project(tmp_path, {"f.csv": f"{CSV}Total,0.875\n\nSource: AP\n"}).check()
    remark = "Taken as notes or totals: f.csv, line 4 ('Total'); f.csv, line 6 ('Source: AP')."
    assert remark in report["remarks"].explode().to_list()


def test_a_shared_file_is_read_and_parsed_once(tmp_path, monkeypatch):
    read, parsed = [], []
    read_bytes, parse = Path.read_bytes, delimited.read_delimited
    monkeypatch.setattr(Path, "read_bytes", lambda path: read.append(path.name) or read_bytes(path))
    monkeypatch.setattr(delimited, "read_delimited", lambda *a: parsed.append(a[0]) or parse(*a))
    text = "race,who,p_dem,other\n" + "".join(f"01,{n},0.{n}5,0.5\n" for n in range(3))
    sources = [f"file: f.csv, {BY_COLUMN}, where: {{who: {n}}}" for n in range(3)]
    sources.append(f"file: f.cs*, {BY_COLUMN}, probabilities: {{D: other}}, where: {{who: 0}}")
    shared = project(tmp_path, {"f.csv": text}, *sources)
    write(tmp_path, {"config/again.yml": (tmp_path / "config/e.yml").read_text()})
    chances = shared.score(by="race").drop_nulls("p_winner")["p_winner"]
    assert sorted(chances) == pytest.approx(sorted([0.05, 0.15, 0.25, 0.5] * 2))
    assert read.count("f.csv") == parsed.count("f.csv") == 1


def test_the_limit_on_races(tmp_path):
    results = "race,winner\n" + "".join(f"{n},D\n" for n in range(limits.RACES + 1))
    said = refusal(project(tmp_path, {"f.csv": CSV, "r.csv": results}))
    assert "20,001 races, and the limit is 20,000" in said


def test_the_limit_on_candidates(tmp_path):
    text = "race,who,p\n" + "".join(f"01,C{n},0.001\n" for n in range(limits.CANDIDATES + 1))
    source = "file: f.csv, columns: {race: race, candidate: who, probability: p}"
    assert "limit is 200" in refusal(project(tmp_path, {"f.csv": text}, source))
