"""The names, regions and map of each country. No other package knows any of them."""

from ballotscore.errors import listed, quoted, refuse, suggest
from ballotscore.geography.areas import Area, Geography
from ballotscore.geography.us_states import US_STATES

__all__ = ["GEOGRAPHIES", "Area", "Geography", "geography_named"]

GEOGRAPHIES = {each.name: each for each in (US_STATES,)}


def geography_named(name: str | None, place: str) -> Geography | None:
    if name and name not in GEOGRAPHIES:
        remedy = f"{suggest(name, GEOGRAPHIES)}Choose from {listed(GEOGRAPHIES)}, or remove it."
        raise refuse(place, f"geography cannot be {quoted(name)}.", remedy)
    return GEOGRAPHIES.get(name or "")
