import subprocess
import sys

import pytest

from ballotscore import InputError, limits
from ballotscore.files import Files, decode, race_in
from tests.support import REPOSITORY, write


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["Doña", "47¢", "D’Amato €"])
def test_short_texts_decode(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("pattern", "path", "race"),
    [
        ("data/{race}.csv", "data/New York.csv", "New York"),
        ("./data/{race}_*.csv", "data/AZ_daily_2.csv", "AZ"),
        ("data/**/{race}.csv", "data/a/b/AZ.CSV", "AZ"),
        ("data/{race}/{race}1.csv", "data/AZ/AZ1.csv", "AZ"),
        ("data/{race}/{race}.csv", "data/AZ/GA.csv", None),
    ],
)
def test_the_race_in_a_path(pattern, path, race):
    assert race_in(pattern, path) == race


def test_patterns_pass_over_folders_and_what_editors_leave(tmp_path):
    names = ["b.csv", "A.CSV", "~$b.csv", "._b.csv", "old.csv/c.csv", "[1].txt"]
    write(tmp_path, {f"data/{name}": "" for name in names})
    files = Files(tmp_path)
    assert files.matching("data/{race}.csv") == ["data/A.CSV", "data/b.csv"]
    assert files.matching("data/**/c.csv") == ["data/old.csv/c.csv"]
    assert files.matching("data/[1].txt") == ["data/[1].txt"]


def test_a_run_sees_one_version_of_a_file(tmp_path):
    files = Files(write(tmp_path, {"f": "abc"}).root)
    assert files.read("f") == b"abc"
    write(tmp_path, {"f": "changed"})
    assert files.digest("f").startswith("ba7816bf")


def test_an_oversized_or_absent_file_is_refused(tmp_path):
    with (tmp_path / "big").open("wb") as sparse:
        sparse.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(InputError, match="the limit is 2,000,000,000"):
        Files(tmp_path).read("big")
    with pytest.raises(InputError, match="gone: the file cannot be read"):
        Files(tmp_path).read("gone")


def test_the_docs_give_every_limit():
    page = (REPOSITORY / "docs/limits.md").read_text("utf-8")
    figures = {name: figure for name, figure in vars(limits).items() if name.isupper()}
    assert [name for name, figure in figures.items() if f"| {figure:,} " not in page] == []


def test_no_path_outside_the_project_is_published(tmp_path):
    paths = ["./data/f.csv", str(tmp_path / "data/f.csv"), "../private/f.csv"]
    assert list(map(Files(tmp_path).public_name, paths)) == ["data/f.csv", "data/f.csv", "f.csv"]


def test_finding_files_loads_no_heavy_library():
    code = (
        "import sys, ballotscore.files, ballotscore.config.discover;"
        "print({'bs4', 'numpy', 'polars', 'pydantic', 'yaml'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
