"""The pages that span elections: the home page and the track records."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from ballotscore.export import as_downloads
from ballotscore.formatting import count
from ballotscore.names import fold
from ballotscore.pages import figures
from ballotscore.pages.colors import color_class
from ballotscore.pages.summary import Page, Summary
from ballotscore.pages.templates import Templates
from ballotscore.pages.view import label, record_address
from ballotscore.scoring.calibration import Calibration
from ballotscore.scoring.tables import decomposed, frame
from ballotscore.scoring.track_record import Rivalry, first_of_same, pooled_calibrations, rivalries


def render_home(elections: list[Summary], templates: Templates) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    downloads = {}
    records = [each["record"] for each in elections]
    meetings, fits = rivalries(records), pooled_calibrations(records)
    for stem, words, table in (
        ("track-record", "these pairs", frame(meetings, Rivalry)),
        ("pooled-calibration", "pooled calibration", decomposed(fits)),
    ):
        if table.height:
            saved = as_downloads(table, f"track-record/{stem}")
            files |= saved
            downloads[words] = list(saved)
    for page in _pages(elections, meetings, fits):
        context = {
            "root": "../" * page.address.count("/"),
            "preview": None,
            "downloads": downloads,
            **page.context,
        }
        files[page.path] = templates.render(page.template, context).encode()
    return files


def _pages(
    elections: list[Summary], meetings: list[Rivalry], fits: dict[str, Calibration]
) -> Iterator[Page]:
    marks = {fold(name): mark for each in elections for name, mark in each["marks"].items() if mark}
    people = {
        name: {
            "name": name,
            "label": label(name, marks.get(fold(name), "")),
            "key": color_class(name),
            "address": record_address(name),
        }
        for name in fits
    }
    dated = [(each, date.fromisoformat(each["date"])) for each in elections]
    shared: dict[str, Any] = {"people": people, "elections": dated, "rivalries": meetings}
    first = first_of_same([each["record"] for each in elections])
    same = {each["name"]: place for each, place in zip(elections, first, strict=True)}
    shared["repeated"] = len(set(first)) < len(first)
    finding = f"Forecasts of {count(len(set(first)), 'election')}, scored against the results."
    preview = f"{elections[0]['folder']}preview.png"
    title = "Who forecast each election best?"
    yield Page("", "home.md", shared | {"title": title, "finding": finding, "preview": preview})
    for name, who in people.items():
        appearances = [
            (each, day, each["addresses"][spelling], row)
            for each, day in dated
            for spelling, row in each["record"]["forecasters"].items()
            if fold(spelling) == fold(name)
        ]
        fit = fits[name]
        days = len({day for _, day, *_ in appearances})
        contests: dict[int, tuple[Any, bool]] = {}
        for each, *_, row in appearances:
            if row["rank"] and row["ranked"] > 1:
                contests.setdefault(same[each["name"]], (row["rank"], bool(each["unsettled"])))
        ranks = [rank for rank, _ in contests.values()]
        standing = "It was not ranked against anyone."
        if ranks:
            where = f"the {count(len(ranks), 'election')} in which it was ranked"
            standing = f"It came first in {ranks.count(1)} of {where}."
        if len(ranks) == 1:
            standing = f"It {'came' if ranks == [1] else 'did not come'} first where it was ranked."
        if any(unsettled for _, unsettled in contests.values()):
            standing += " Not all of those results are final."
        context = {
            "title": f"{name}: track record",
            "finding": f"{name} appears here on {count(days, 'election day')}. {standing}",
            "who": who,
            "appearances": appearances,
            "marks": {
                each["addresses"][spelling]: mark
                for each in elections
                for spelling, mark in each["marks"].items()
            },
            "days": days,
            "pooled": any(each["record"]["pooled"] for each, *_ in appearances),
            "rivalries": [row for row in meetings if name in (row.a, row.b)],
            "fit": fit,
            "curve": figures.calibration(name, fit, None),
        }
        yield Page(who["address"], "track-record.md", shared | context)
