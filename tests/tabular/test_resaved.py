"""The bundled elections, saved again as other programs and locales would save them."""

import csv
import io
import re
from datetime import datetime
from functools import cache

import pytest
from polars.testing import assert_frame_equal

from ballotscore import Project
from tests.support import REPOSITORY, copy_bundled, refusal
from tests.tabular.reading import workbook

ELECTIONS = Project(REPOSITORY).elections()
DAY, NUMBER = r"\d{4}-\d\d-\d\d", r"[\d.]+(e-\d+)?"


@cache
def clean(election):
    return Project(REPOSITORY).score(election, by="race")


def as_csv(rows, separator=",", encoding="utf-8", **dialect):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, **dialect).writerows(rows)
    return out.getvalue().encode(encoding)


def respelled(rows, day, number):
    def respell(cell):
        if re.fullmatch(DAY, cell):
            return day(datetime.fromisoformat(cell))
        return number(cell) if re.fullmatch(NUMBER, cell) else cell

    return [list(map(respell, row)) for row in rows]


def european(rows, day="{:%d.%m.%Y}"):
    def number(cell):
        return f"{int(cell):,}".replace(",", ".") if cell.isdigit() else cell.replace(".", ",")

    return as_csv(respelled(rows, day.format, number), ";", "cp1252")


def dressed(rows):
    header = [f" {name.upper()} " for name in rows[0]]
    return [["Prévisions"], [], header, *rows[1:3], [""] * 3, *rows[3:], [], ["Source: the desk"]]


SAVES = {
    "Excel CSV UTF-8": lambda rows: as_csv(rows, encoding="utf-8-sig"),
    "Excel Unicode text": lambda rows: as_csv(rows, "\t", "utf-16"),
    "old Mac, all quoted": lambda rows: as_csv(rows, lineterminator="\r", quoting=csv.QUOTE_ALL),
    "European": lambda rows: european(rows, "{:%d. %b %Y}"),
    "title and notes": lambda rows: as_csv(dressed(rows), encoding="cp1252"),
    "workbook": lambda rows: workbook({"S": dressed(respelled(rows, lambda day: day, float))}),
}


def resave(root, election, save):
    project = copy_bundled(root, election)
    for path in (root / "data" / election).glob("*.csv"):
        path.write_bytes(save(list(csv.reader(path.read_text("utf-8").splitlines()))))
    return project


@pytest.mark.parametrize("election", ELECTIONS)
@pytest.mark.parametrize("save", SAVES)
def test_data_gives_the_same_scores(tmp_path, election, save):
    assert_frame_equal(resave(tmp_path, election, SAVES[save]).score(by="race"), clean(election))


def test_day_first_dates_ask_for_the_line_that_mends_them(tmp_path):
    election, line = "us-2020-president", 'time_format: "%d.%m.%Y"'
    assert line in refusal(resave(tmp_path, election, european))
    config = tmp_path / f"config/{election}.yml"
    config.write_bytes(config.read_bytes().replace(b"defaults:", f"defaults:\n  {line}".encode()))
    assert_frame_equal(Project(tmp_path).score(by="race"), clean(election))


EDITS = {
    "Notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "PowerShell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "ANSI": lambda text: text.replace("data/", "data\\").encode("cp1252", "replace"),
    "web page": lambda text: text.replace(": ", ":\xa0").replace("  ", "\xa0 ").encode(),
}


@pytest.mark.parametrize("election", ELECTIONS)
@pytest.mark.parametrize("edit", EDITS)
def test_configs_give_the_same_scores(tmp_path, election, edit):
    project = copy_bundled(tmp_path, election)
    config = tmp_path / f"config/{election}.yml"
    config.write_bytes(EDITS[edit](config.read_text("utf-8")))
    assert_frame_equal(project.score(by="race"), clean(election))
