"""The pages that span elections: the home page and the track records."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from ballotscore.formatting import count, number
from ballotscore.names import fold
from ballotscore.pages import figures
from ballotscore.pages.colors import color_class
from ballotscore.pages.summary import Page, Summary
from ballotscore.pages.templates import Templates
from ballotscore.pages.view import record_address
from ballotscore.scoring.track_record import pooled_calibration, rivalries, spellings


def render_home(elections: list[Summary], templates: Templates) -> dict[str, bytes]:
    files = {}
    for page in _pages(elections):
        context = {"root": "../" * page.address.count("/"), "preview": None, **page.context}
        files[page.path] = templates.render(page.template, context).encode()
    return files


def _pages(elections: list[Summary]) -> Iterator[Page]:
    records = [each["record"] for each in elections]
    names = spellings(records)
    people = {
        name: {"name": name, "key": color_class(name), "address": record_address(name)}
        for _, name in sorted(names.items())
    }
    meetings = rivalries(records)
    dated = [(each, date.fromisoformat(each["date"])) for each in elections]
    shared: dict[str, Any] = {"people": people, "elections": dated, "rivalries": meetings}
    finding = f"Forecasts of {count(len(elections), 'election')}, scored against the results."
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
        fit = pooled_calibration([row for *_, row in appearances])
        days = len({day for _, day, *_ in appearances})
        firsts = sum(row["rank"] == 1 and row["ranked"] > 1 for *_, row in appearances)
        context = {
            "title": f"{name}: track record",
            "finding": (
                f"{name} appears here on {count(days, 'election day')}, and ranked first in "
                f"{number(firsts, 0)} of {count(len(appearances), 'election')}."
            ),
            "who": who,
            "appearances": appearances,
            "days": days,
            "pooled": any(each["record"]["pooled"] for each, *_ in appearances),
            "rivalries": [row for row in meetings if name in (row.a, row.b)],
            "fit": fit,
            "curve": figures.calibration(name, fit, None),
        }
        yield Page(who["address"], "track-record.md", shared | context)
