"""What the rest of the site needs to know of an election. Plain data, so that it can be cached."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple, TypedDict

from ballotscore.text.names import fold

if TYPE_CHECKING:
    from ballotscore.scoring.track_record import Record


Content = bytes | Callable[[], bytes]
"""A file's bytes, or the function that waits for them."""


class Entrant(TypedDict):
    label: str
    address: str
    color: str | None
    zeros: list[str]
    """The races that gave it −∞."""


class RegionPart(TypedDict):
    """What one election adds to a region's page."""

    code: str
    name: str
    finding: str
    best: str
    by: str
    """Whether "chances" or "picks" rank its forecasters."""
    markdown: str
    races: int
    winners: list[tuple[str, int]]
    surprise: float | None
    upsets: int
    first: str | None
    misses: dict[str, float]
    drawn: list[str]
    """Whose misses its chart shows."""


class Summary(TypedDict):
    name: str
    title: str
    folder: str
    """Its address, ending in a slash; empty when it is the whole site."""
    date: str
    finding: str
    races: int
    unsettled: str
    """The sentence that says why the scores are not final, if they are not."""
    subsets: dict[str, str]
    """What the site calls each."""
    menu: list[tuple[str, str]]
    """The title and Markdown file of each page in the nav."""
    parties: list[str]
    """Their colours."""
    geography: str | None
    picture: str
    """Its main map as HTML, for the home page."""
    regions: dict[str, RegionPart]
    """By address."""
    region_map: str
    """Its map as HTML, with links to the regions; empty if its geography has tiles for that."""
    forecasters: dict[str, Entrant]
    record: Record
    cautions: list[str]


class Rendered(NamedTuple):
    files: dict[str, Content]
    """By their path in reports/."""
    summary: Summary
    races: dict[str, str]
    """By path, what the subsets add to each race's page. One that `files` lacks is unchanged."""


class Page(NamedTuple):
    """A template and all that it needs, waiting to be rendered."""

    address: str
    template: str
    title: str
    finding: str
    context: Mapping[str, object]

    @property
    def path(self) -> str:
        return f"{self.address}index.md"


def told_apart(elections: list[Summary]) -> list[Summary]:
    """Elections that share a title also show their configs' names."""
    titles = Counter(fold(each["title"]) for each in elections)
    return [
        {**each, "title": f"{each['title']} ({each['name']})"}
        if titles[fold(each["title"])] > 1
        else each
        for each in elections
    ]
