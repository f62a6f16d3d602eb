"""The pages that span elections: the home page and the track records."""

from collections import defaultdict
from datetime import date
from typing import Any

from ballotscore.export import as_downloads
from ballotscore.pages import figures, region_pages
from ballotscore.pages.colors import color_class
from ballotscore.pages.summary import Page, Summary
from ballotscore.pages.templates import Templates
from ballotscore.pages.view import record_address
from ballotscore.scoring import track_record
from ballotscore.scoring.tables import decomposed, frame
from ballotscore.scoring.track_record import Rivalry
from ballotscore.text.names import fold
from ballotscore.text.words import Words, joined

_COLUMNS = 12


def render_home(elections: list[Summary], templates: Templates) -> dict[str, bytes]:
    t, records = templates.words, [each["record"] for each in elections]
    front, fits = track_record.foremost(records), track_record.pooled_calibrations(records)
    meetings = track_record.rivalries(records, front)
    tables = {"track-record": frame(meetings, Rivalry), "pooled-calibration": decomposed(fits)}
    downloads = {n: as_downloads(x, f"track-record/{n}") for n, x in tables.items() if x.height}
    files = {path: data for each in downloads.values() for path, data in each.items()}
    entrants = [pair for each in elections for pair in each["forecasters"].items()]
    marked = {fold(name): who["label"] for name, who in entrants if who["label"] != name}
    people = {
        n: {"label": marked.get(fold(n), n), "key": color_class(n), "address": record_address(n)}
        for _, n in sorted(track_record.spellings(records).items())
    }
    distinct = len(editions := track_record.editions(records))
    dated = [(each, date.fromisoformat(each["date"])) for each in elections]
    context: dict[str, object] = {"elections": dated, "downloads": downloads}
    regions = region_pages.rows_of(region_pages.gather(elections))
    context |= {"regions": regions, "maps": region_pages.finders(t, elections, regions)}
    context["grid"] = _grid(elections[:_COLUMNS], list(people))
    context["front"] = front and len(front)
    context["preview"] = f"{elections[0]['folder']}preview.png"
    pages = [Page("", "home.md", t("home.title"), t("home.finding", elections=distinct), context)]
    careers, visits, rivalries = (
        track_record.careers(editions),
        defaultdict(list),
        defaultdict(list),
    )
    for each, day in dated:
        for spelling, row in each["record"]["forecasters"].items():
            visits[fold(spelling)].append((each, day, spelling, row))
    for meeting in meetings:
        for name in (meeting.a, meeting.b):
            rivalries[name].append(meeting)
    for name, who in people.items():
        appearances, career = visits[fold(name)], careers[fold(name)]
        context = {
            "appearances": appearances,
            "days": career.days,
            "pooled": any(each["record"]["pooled"] and row["p"] for each, *_, row in appearances),
            "rivalries": rivalries[name],
            "front": None if not front or fold(name) in front else len(front),
            "fit": (fit := fits.get(name)),
            "curve": fit and figures.calibration(t, name, fit, None),
            "preview": None,
        }
        title, finding = t("record.title", name=name), _finding(t, who["label"], career)
        pages.append(Page(who["address"], "track-record.md", title, finding, context))
    for page in pages:
        root, repeated = "../" * page.address.count("/"), distinct < len(elections)
        shared = {"shown": elections, "people": people, "repeated": repeated}
        files |= templates.page(page, root=root, **shared)[1]
    return files


def _grid(elections: list[Summary], names: list[str]) -> dict[str, list[Any]]:
    """By forecaster, its page and standing in each election. Those in the most come first."""
    columns = [
        {
            fold(n): (each["forecasters"][n]["address"], row)
            for n, row in each["record"]["forecasters"].items()
        }
        for each in elections
    ]
    rows = {name: [column.get(fold(name)) for column in columns] for name in names}
    return dict(
        sorted(rows.items(), key=lambda item: (item[1].count(None), [not c for c in item[1]]))
    )


def _finding(t: Words, name: str, career: track_record.Career) -> str:
    once = "first" if career.firsts else "not_first"
    key = {0: "unranked", 1: once}.get(career.contests, "firsts" if career.firsts else "not_first")
    return joined(
        t("record.appears", name=name, days=career.days),
        t(f"record.{key}", firsts=career.firsts, elections=career.contests),
        *(
            t("record.partial", election=title, races=n, whole=of)
            for title, n, of in career.partial
        ),
        t("record.twice") * career.repeated,
        t("record.not_final") * career.unsettled,
    )
