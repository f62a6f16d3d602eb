"""The pages that span elections: the home page and the track records."""

from datetime import date

from ballotscore.export import as_downloads
from ballotscore.pages import figures
from ballotscore.pages.colors import color_class
from ballotscore.pages.findings import joined
from ballotscore.pages.summary import Page, Summary
from ballotscore.pages.templates import Templates
from ballotscore.pages.view import record_address
from ballotscore.scoring import track_record
from ballotscore.scoring.tables import decomposed, frame
from ballotscore.text.names import fold
from ballotscore.text.words import Words


def render_home(elections: list[Summary], templates: Templates) -> dict[str, bytes]:
    t, records = templates.words, [each["record"] for each in elections]
    meetings, fits = track_record.rivalries(records), track_record.pooled_calibrations(records)
    tables = {
        "track-record": frame(meetings, track_record.Rivalry),
        "pooled-calibration": decomposed(fits),
    }
    downloads = {
        name: as_downloads(table, f"track-record/{name}")
        for name, table in tables.items()
        if table.height
    }
    files = {path: data for each in downloads.values() for path, data in each.items()}
    marked = {
        fold(name): who["label"]
        for each in elections
        for name, who in each["forecasters"].items()
        if who["label"] != name
    }
    people = {
        name: {
            "label": marked.get(fold(name), name),
            "key": color_class(name),
            "address": record_address(name),
        }
        for name in fits
    }
    distinct = len(track_record.editions(records))
    dated = [(each, date.fromisoformat(each["date"])) for each in elections]
    context = {"elections": dated, "rivalries": meetings, "downloads": downloads}
    context["preview"] = f"{elections[0]['folder']}preview.png"
    pages = [Page("", "home.md", t("home.title"), t("home.finding", elections=distinct), context)]
    for name, who in people.items():
        appearances = [
            (each, day, spelling, row)
            for each, day in dated
            for spelling, row in each["record"]["forecasters"].items()
            if fold(spelling) == fold(name)
        ]
        career = track_record.career(records, name)
        context = {
            "appearances": appearances,
            "days": career.days,
            "pooled": any(each["record"]["pooled"] for each, *_ in appearances),
            "rivalries": [row for row in meetings if name in (row.a, row.b)],
            "fit": fits[name],
            "curve": figures.calibration(t, name, fits[name], None),
            "preview": None,
        }
        title, finding = t("record.title", name=name), _finding(t, who["label"], career)
        pages.append(Page(who["address"], "track-record.md", title, finding, context))
    for page in pages:
        root, repeated = "../" * page.address.count("/"), distinct < len(elections)
        files[page.path] = templates.page(page, root=root, people=people, repeated=repeated)[
            1
        ].encode()
    return files


def _finding(t: Words, name: str, career: track_record.Career) -> str:
    key = {0: "unranked", 1: "first" if career.firsts else "not_first"}.get(
        career.contests, "firsts"
    )
    return joined(
        t("record.appears", name=name, days=career.days),
        t(f"record.{key}", firsts=career.firsts, elections=career.contests),
        t("record.twice") * career.repeated,
        t("record.not_final") * career.unsettled,
    )
