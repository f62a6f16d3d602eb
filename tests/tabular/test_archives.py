import gzip
import tracemalloc

import pytest

from ballotscore import limits
from tests.tabular.reading import complaint, rows, workbook, zipped

TABLE = b"race,p\nA,0.5\n"
READ = [(2, "A", "0.5")]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("f.csv.gz", gzip.compress(TABLE)),
        ("f.csv", gzip.compress(TABLE[:9]) + gzip.compress(TABLE[9:])),
        ("f.zip", zipped({"d/": "", "d/f.csv": TABLE, "__MACOSX/d/._f.csv": "", ".DS_Store": ""})),
        ("f.zip", zipped({"f.csv.gz": gzip.compress(TABLE)})),
        ("f.zip", zipped({"f.xlsx": workbook({"S": [["race", "p"], ["A", 0.5]]})})),
        ("f.jsonl.gz", gzip.compress(b'\n{"race": "A", "p": 0.5}\n')),
    ],
    ids=["gzip", "joined gzips", "zip from a Mac", "gzip in zip", "workbook in zip", "JSON Lines"],
)
def test_the_only_file_needs_no_name(name, data):
    assert rows(data, name) == READ


@pytest.mark.parametrize(
    ("member", "others"),
    [
        ("top.csv", ["out/laptop.csv"]),
        ("SITE/Top.csv", ["out/old/top.csv"]),
        ("site\\top.csv", ["readme"]),
        ("op.csv", ["readme"]),
        ("out/site/top.csv", ["old/out/site/top.csv"]),
    ],
)
def test_a_member_is_named_by_a_unique_end(member, others):
    data = zipped({**dict.fromkeys(others, "race,p\nB,1"), "out/site//top.csv": TABLE})
    assert rows(data, "f.zip", member=member) == READ


@pytest.mark.parametrize(
    ("member", "cause"),
    [
        (None, "the zip holds 2 files"),
        ("top.csv", "2 files in the zip end with 'top.csv'"),
        ("tops.csv", "Did you mean 'top.csv'?"),
    ],
)
def test_an_unclear_member_lists_the_choices(member, cause):
    message = complaint(zipped({"a/top.csv": TABLE, "b/top.csv": TABLE}), "f.zip", member=member)
    assert cause in message
    assert "'a/top.csv', 'b/top.csv'" in message


@pytest.mark.parametrize("data", [gzip.compress(TABLE), zipped({"f": TABLE})], ids=["gzip", "zip"])
def test_a_cut_archive_is_refused(data):
    assert "cannot be unpacked" in complaint(data[:-9])


@pytest.mark.parametrize(
    "pack",
    [
        gzip.compress,
        lambda data: gzip.compress(data) + gzip.compress(b"a"),
        lambda data: zipped({"f.csv": data}),
        lambda data: zipped({"xl/workbook.xml": "", "xl/worksheets/sheet1.xml": data}),
    ],
    ids=["gzip", "gzip that states less", "zip", "workbook"],
)
def test_the_unpacked_size_is_refused_before_it_fills_memory(pack, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 5_000_000)
    data = pack(b"a" * 6_000_000)
    tracemalloc.start()
    try:
        assert "unpacks to more than the limit of 5,000,000 bytes" in complaint(data)
        assert tracemalloc.get_traced_memory()[1] < 2_000_000
    finally:
        tracemalloc.stop()
