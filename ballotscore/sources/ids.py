"""`race_format`: the race, the office and the candidate inside a publisher's id."""

import re
from typing import NamedTuple

import polars as pl

from ballotscore.config.models import Forecasts
from ballotscore.tabular.table import Table
from ballotscore.text.names import fold

CANDIDATE = "{candidate}"
_SLOTS = {
    "{race}": "(.+)",
    "{office}": r"(?P<office>[^\W\d_]+(?: [^\W\d_]+)*?)",
    CANDIDATE: "(?:(?:an?|the)[ -])?(?P<candidate>.+?)",
    "*": ".*?",
}
_LONGEST_ID = 200


class Id(NamedTuple):
    race: str
    office: str = ""
    candidate: str = ""


def parse_id(text: str, race_format: str | None) -> Id:
    """One that does not fit the format stands as it is."""
    pieces = re.split(r"(\{\w+\}|\*)", race_format or "")
    pattern = "".join(_SLOTS.get(piece, re.escape(piece)) for piece in pieces)
    if (
        not race_format
        or len(text) > _LONGEST_ID
        or not (found := re.fullmatch(pattern, text, re.I))
    ):
        return Id(text)
    named = found.re.groupindex.values()
    races = (part for index, part in enumerate(found.groups(), 1) if index not in named)
    return Id("-".join(races), **found.groupdict())


def with_candidates(table: Table, column: str, spec: Forecasts) -> Table:
    """With the column CANDIDATE, which holds whom each id in `column` names."""
    values, codes = table.coded(column)
    meanings = {fold(text): meant for text, meant in spec.read_as.items()}
    names = (parse_id(value, spec.race_format).candidate for value in values)
    cells = pl.Series([meanings.get(fold(name), name) for name in names], dtype=pl.String)
    return table.with_columns({CANDIDATE: cells.gather(codes)})
