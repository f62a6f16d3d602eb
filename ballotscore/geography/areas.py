"""What a geography gives the rest of the package."""

from collections.abc import Callable
from typing import NamedTuple


class Area(NamedTuple):
    code: str
    """Such as AZ for a state, ME-1 for a district, MS-S2 for a state with some other label."""
    name: str
    short_name: str
    """Without a label that only tells one of its region's races for an office from another."""
    region: str
    office: str | None = None
    """For a region's one race for an office, such as WI-S3, that office's key."""
    district: bool = False


class Geography(NamedTuple):
    name: str
    """As a config writes it."""
    find: Callable[[str], Area | None]
    office: Callable[[str], str]
    """The key under which the spellings of an office match."""
    offices: tuple[str, ...]
    """The keys of those that it knows."""
    tiles: str
    """The map: rows of regions' codes, with a full stop for each gap."""
    blue: str = ""
    red: str = ""
    """Patterns for the names of the parties that its readers expect in these colours."""

    @property
    def grid(self) -> dict[str, tuple[int, int]]:
        """Each region's column and row."""
        rows = enumerate(map(str.split, self.tiles.strip().splitlines()))
        return {code: (x, y) for y, row in rows for x, code in enumerate(row) if code != "."}
