"""A page for each region across all elections, and their index."""

from collections import defaultdict
from datetime import date
from statistics import fmean
from typing import NamedTuple

from ballotscore.errors import refuse
from ballotscore.geography import GEOGRAPHIES
from ballotscore.pages.colors import color_class
from ballotscore.pages.figures import Chart, Figure, Key
from ballotscore.pages.geometry import tiles
from ballotscore.pages.maps import Area, Map, Paint
from ballotscore.pages.summary import Page, RegionPart, Summary
from ballotscore.pages.templates import Templates
from ballotscore.scoring.tallies import SHADES
from ballotscore.text.names import natural
from ballotscore.text.words import Words

FOLDER = "regions/"
Visits = list[tuple[Summary, RegionPart]]
"""A region's elections, from the newest back."""


class Row(NamedTuple):
    address: str
    code: str
    name: str
    elections: int
    races: int
    upsets: int
    surprise: float | None
    """The mean over its elections."""


def gather(elections: list[Summary]) -> dict[str, Visits]:
    found: dict[str, Visits] = defaultdict(list)
    for election in elections:
        for address, part in election["regions"].items():
            found[address].append((election, part))
    return dict(sorted(found.items(), key=lambda item: natural(item[1][0][1]["name"])))


def rows_of(regions: dict[str, Visits]) -> list[Row]:
    rows = []
    for address, visits in regions.items():
        parts = [part for _, part in visits]
        chances = [part["surprise"] for part in parts if part["surprise"] is not None]
        counts = len(parts), sum(p["races"] for p in parts), sum(p["upsets"] for p in parts)
        mean = fmean(chances) if chances else None
        rows.append(Row(address, parts[0]["code"], parts[0]["name"], *counts, mean))
    return rows


def render_regions(elections: list[Summary], templates: Templates) -> dict[str, bytes]:
    if not (regions := gather(elections)):
        return {}
    if taken := next((each for each in elections if each["folder"].casefold() == FOLDER), None):
        message = f"the address {FOLDER} belongs to the regions' pages."
        raise refuse(f"config/{taken['name']}.yml", message, "Rename this file.")
    t, rows, files = templates.words, rows_of(regions), dict[str, bytes]()
    # Of elections with the same regions, only the newest has its map here.
    own = {frozenset(each["regions"]): each["region_map"] for each in elections[::-1]}
    maps = {"maps": finders(t, elections, rows), "pictures": list(filter(None, own.values()))[::-1]}
    kinds = {part["by"] for visits in regions.values() for _, part in visits}
    by = _kind(elections)
    listing = {"rows": rows, "by": by, "mixed": len(kinds) > 1, **maps}
    index = Page(FOLDER, "regions.md", t("regions.title"), _hardest(t, rows, by), listing)
    pages = [(index, elections)]
    for row, visits in zip(rows, regions.values(), strict=True):
        (newest, part), dated = (
            visits[0],
            [(e, date.fromisoformat(e["date"]), p) for e, p in visits],
        )
        finding = t("region.finding", election=newest["title"], finding=part["finding"])
        context = {"region": row, "visits": dated, "chart": _misses(t, row.name, visits)}
        pages.append(
            (Page(row.address, "region.md", row.name, finding, context), [e for e, _ in visits])
        )
    for page, shown in pages:
        root, preview = "../" * page.address.count("/"), f"{shown[0]['folder']}preview.png"
        files |= templates.page(page, root=root, preview=preview, shown=shown)[1]
    return files


def _kind(elections: list[Summary]) -> str:
    kinds = {part["by"] for each in elections for part in each["regions"].values()}
    return "picks" if kinds == {"picks"} else "chances"


def _hardest(t: Words, rows: list[Row], by: str) -> str:
    scored = {row.name: round(row.surprise, 9) for row in rows if row.surprise is not None}
    if len(set(scored.values())) < 2:
        return t("regions.finding", regions=len(rows))
    least = min(scored.values())
    return t(
        f"regions.{by}.hardest", names=[name for name in scored if scored[name] == least], p=least
    )


def finders(t: Words, elections: list[Summary], rows: list[Row]) -> list[Map]:
    """For each geography, a tile for each region, darker where its winners were less expected."""
    maps, by = [], _kind(elections)
    for name in dict.fromkeys(each["geography"] for each in elections if each["geography"]):
        grid = GEOGRAPHIES[name].grid
        own = [row for row in rows if row.code in grid]
        plan = tiles(grid, {row.code: index for index, row in enumerate(own)}, [])
        areas = [
            Area(s)
            if s.race is None
            else Area(s, own[s.race].name, own[s.race].address, _paint(t, own[s.race], by))
            for s in plan.shapes
        ]
        labels = [
            t("regions.under", p=100 * SHADES[0]),
            t("regions.between", low=100 * SHADES[0], high=100 * SHADES[1]),
            t("regions.over", p=100 * SHADES[1]),
        ]
        legend = [
            Key(label, f"bs-region {css}") for label, css in zip(labels, _SHADES, strict=True)
        ]
        maps += [Map(t(f"regions.{by}.map"), t("regions.note"), plan, areas, legend)] * bool(own)
    return maps


_SHADES = ("", "bs-mid", "bs-pale")


def _paint(t: Words, row: Row, by: str) -> Paint:
    if row.surprise is None:
        return Paint()
    shade = _SHADES[sum(row.surprise >= bound for bound in SHADES)]
    return Paint(t(f"regions.{by}.tip", p=row.surprise), f"bs-region {shade}")


def _misses(t: Words, name: str, visits: Visits) -> Figure | None:
    """From the oldest election on."""
    missed = [(election, part) for election, part in visits[::-1] if part["misses"]]
    if not missed:
        return None
    means = [100 * fmean(part["misses"].values()) for _, part in missed]
    mean, (election, part) = max(zip(means, missed, strict=True), key=lambda each: abs(each[0]))
    values = {"region": name, "election": election["title"], "first": part["first"]}
    chart = Chart(t, "region", points=abs(mean), **values)
    title = f"{part['by']}.{'under' if mean > 0 else 'over'}" + "_most" * bool(missed[1:])
    rows, drawn = [], {name for _, part in missed for name in part["drawn"]}
    chart.narrow(drawn, {name for _, part in missed for name in part["misses"]})
    for election, part in missed:
        label = chart("label", election=election["title"], first=part["first"])
        names = [election["forecasters"][each]["label"] for each in part["drawn"]]
        points = [round(100 * part["misses"][name], 1) for name in part["drawn"]]
        tips = [chart("tip", name=n, miss=x) for n, x in zip(names, points, strict=True)]
        dots = {"value": points, "low": points, "high": points, "tip": tips}
        rows.append({"label": label, "key": list(map(color_class, part["drawn"])), **dots})
    people = {color_class(n): e["forecasters"][n]["label"] for e, p in missed for n in p["drawn"]}
    sets = {"rows": rows, "band": [], "more": [{"value": [0], "text": "", "width": 2, "row": 0}]}
    legend = [Key(label, key) for key, label in people.items()]
    return chart.draw("ranges", sets, legend, title=title if round(mean, 1) else "title")
