"""What the rest of the site needs to know of an election. Plain data, so that it can be cached."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, TypedDict

if TYPE_CHECKING:
    from ballotscore.scoring.track_record import Record


Content = bytes | Callable[[], bytes]
"""A file's bytes, or the promise of them."""


class Summary(TypedDict):
    title: str
    folder: str
    """Its place on the site, ending in a slash; empty when it is the whole site."""
    date: str
    finding: str
    races: int
    unsettled: str
    menu: list[tuple[str, str]]
    """The title and Markdown file of each page in the nav."""
    colors: dict[str, str | None]
    parties: list[str]
    addresses: dict[str, str]
    zeros: dict[str, str]
    """By a forecaster's address, the races that gave them −∞."""
    record: Record
    cautions: list[str]


class Page(NamedTuple):
    """A template and all that it needs, waiting to be rendered."""

    address: str
    template: str
    context: dict[str, object]

    @property
    def path(self) -> str:
        return f"{self.address}index.md"
