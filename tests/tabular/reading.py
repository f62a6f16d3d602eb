"""Ways to put synthetic files and columns through the readers."""

import io
import zipfile
from datetime import datetime

import numpy as np
import polars as pl
import pytest
import xlsxwriter

from ballotscore.config.models import Source
from ballotscore.errors import InputError
from ballotscore.tabular.archives import unpack
from ballotscore.tabular.formats import open_sheet
from ballotscore.tabular.table import Origin, Table


def grid(content, name="f.csv", wanted=("race", "p"), **keys):
    data = content if isinstance(content, bytes) else content.encode()
    spec = Source(**keys)
    return open_sheet(name, unpack(name, data, spec.member), spec).grid(wanted)


def rows(content, *arguments, **keys):
    """Each row that is not blank: its line, then its cells."""
    read = grid(content, *arguments, **keys)
    found = zip(read.lines.tolist(), *read.columns, strict=True)
    stripped = [(line, *((cell or "").strip() for cell in cells)) for line, *cells in found]
    return [row for row in stripped if any(row[1:])]


def complaint(*arguments, **keys):
    with pytest.raises(InputError) as caught:
        grid(*arguments, **keys)
    return str(caught.value)


def column(cells, unit="line"):
    """A table of one column, `x`, that starts on line 2 of f.csv."""
    return Table(
        {"x": pl.Series(cells, dtype=pl.String)},
        [Origin("f.csv", "f.csv", unit, None)],
        np.zeros(len(cells), dtype=np.uint32),
        np.arange(2, len(cells) + 2, dtype=np.uint32),
    )


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def workbook(sheets, **options):
    """Each sheet is a list of rows, or a function that writes it."""
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"default_date_format": "d/m/yy", **options}) as book:
        book.set_properties({"created": datetime(2020, 1, 1)})
        for name, content in sheets.items():
            sheet = book.add_worksheet(name)
            if callable(content):
                content(sheet)
            else:
                for place, row in enumerate(content):
                    sheet.write_row(place, 0, row)
    return out.getvalue()


def parquet(frame):
    out = io.BytesIO()
    frame.write_parquet(out)
    return out.getvalue()
