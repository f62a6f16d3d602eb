"""Every file of one election: its pages, downloads and link preview."""

import textwrap
from collections.abc import Iterator
from typing import Any

import vl_convert

from ballotscore import progress
from ballotscore.export import to_csv, to_json
from ballotscore.formatting import series
from ballotscore.pages import figures, findings, maps
from ballotscore.pages.depth import Topic, topics
from ballotscore.pages.geometry import Plan, plans
from ballotscore.pages.overview import overview
from ballotscore.pages.races import RacePages
from ballotscore.pages.summary import Page, Summary
from ballotscore.pages.templates import Templates
from ballotscore.pages.view import ForecasterView, View, record_address
from ballotscore.scoring.analysis import Analysis
from ballotscore.scoring.breakdowns import strongest_races
from ballotscore.scoring.rules import worked_examples
from ballotscore.scoring.tables import TABLES, table
from ballotscore.scoring.track_record import record
from ballotscore.selection.assemble import Loaded
from ballotscore.selection.audit import cautions

_PREVIEW_ROWS = 5
_EXTREMES = 8


def render_election(
    loaded: Loaded, folder: str, templates: Templates
) -> tuple[dict[str, bytes], Summary]:
    """Files by their path in `reports/`. With no `folder`, the election is the whole site."""
    progress.report(f"Scoring {loaded.config.name}")
    analysis = Analysis(loaded.election)
    view = View(loaded, analysis)
    layouts = plans(loaded.election.races, loaded.outlines)
    files, downloads = {}, []
    for name, make in TABLES.items():
        if (made := table(analysis, name)).height:
            stem = f"downloads/{name.replace('_', '-')}"
            files[f"{folder}{stem}.csv"] = to_csv(made).encode()
            files[f"{folder}{stem}.json"] = to_json(made).encode()
            downloads.append((stem, make.__doc__))
    finding = findings.headline(analysis)
    menu = [
        *topics(view, layouts),
        _method(loaded),
        Topic(
            "sources",
            "Sources and downloads",
            "Where every figure came from.",
            {"downloads": downloads},
        ),
    ]
    files[f"{folder}preview.png"] = _preview(view, finding, templates)
    total = len(view.races) + len(view.forecasters) + len(menu) + 1
    for done, page in enumerate(_pages(view, layouts, menu, finding, linked=bool(folder))):
        progress.report(f"Writing the pages of {loaded.config.name}", done / total)
        home = "../" * page.address.count("/")
        shared = {"e": view, "a": analysis, "home": home, "root": home + "../" * bool(folder)}
        context = {"preview": f"{folder}preview.png", **shared, **page.context}
        files[folder + page.path] = templates.render(page.template, context).encode()
    return files, Summary(
        title=view.title,
        folder=folder,
        date=loaded.election.date.isoformat(),
        finding=finding,
        races=len(view.races),
        menu=[("Who scored best?", f"{folder}index.md")]
        + [(topic.title, f"{folder}{topic.name}/index.md") for topic in menu],
        colors={name: loaded.config.sources(name)[0].spec.color for name in view.named},
        parties=list(view.party_colors.values()),
        addresses={each.name: folder + each.address for each in view.forecasters},
        zeros={
            folder + view.named[name].address: series(race.name for race in races)
            for name, races in view.zeros.items()
        },
        record=record(analysis),
        cautions=cautions(loaded),
    )


def _method(loaded: Loaded) -> Topic:
    config = loaded.config
    context = {
        "examples": worked_examples([0.99, 0.8, 0.5, 0.25, 0.2, 0.01]),
        "early": [
            name
            for name in loaded.election.names
            if any(source.spec.day_means == "start" for source in config.sources(name))
        ],
    }
    finding = "Forecasts are ranked by the chance that they gave to what actually happened."
    return Topic("method", "How the scoring works", finding, context)


def _pages(
    view: View, layouts: list[Plan], menu: list[Topic], finding: str, *, linked: bool
) -> Iterator[Page]:
    context: dict[str, Any] = {"title": view.title, "finding": finding, "topics": menu}
    yield Page("", "election.md", context | overview(view, layouts))
    for topic in menu:
        context = {"title": topic.title, "finding": topic.finding}
        yield Page(f"{topic.name}/", f"{topic.name}.md", context | topic.context)
    for who in view.forecasters:
        address = record_address(who.name) if linked and who.scored else None
        context = {"title": who.name, "who": who, "track_record": address}
        yield Page(who.address, "forecaster.md", context | _forecaster(view, who, layouts))
    for race, context in RacePages(view):
        yield Page(race.address, "race.md", {"title": race.name} | context)


def _forecaster(view: View, who: ForecasterView, layouts: list[Plan]) -> dict[str, Any]:
    analysis = view.analysis
    drawn = [found for plan in layouts if (found := maps.error_map(view, plan, who))]
    mapped = sum(race is not None for each in drawn for _, race, _ in each.areas)
    fit = analysis.calibrations.get(who.name)
    ratings: dict[str, dict[str, int]] = {}
    for row in analysis.ratings:
        if row.forecaster == who.name:
            ratings.setdefault(row.rating, {})[row.candidate] = row.won
    winners = {name for each in ratings.values() for name in each}
    # With few races, each list takes half, so that no race is in both.
    worst = who.scored[: min(_EXTREMES, (len(who.scored) + 1) // 2)]
    taken = {cell.race.place for cell in worst}
    strongest = strongest_races(analysis.scores, who.place, 2 * _EXTREMES)
    best = [view.races[race].cells[who.place] for race in strongest if race not in taken]
    return {
        "finding": findings.forecaster(view, who),
        "maps": drawn,
        "ranked_chart": maps.error_chart(view, who) if mapped < len(who.scored) else None,
        "worst": worst,
        "best": best[:_EXTREMES],
        "fit": fit,
        "curve": fit and figures.calibration(who.name, fit, analysis.bands.get(who.name)),
        "ratings": ratings,
        "winners": [
            n for n in dict.fromkeys([*view.election.listed, *sorted(winners)]) if n in winners
        ],
    }


def _preview(view: View, finding: str, templates: Templates) -> bytes:
    """Drawn as plain SVG: running Vega to make an image would take a second."""
    rows = view.analysis.finding.ranked[:_PREVIEW_ROWS]
    zeros = view.zeros_in(view.analysis.lead)
    losses = [-(row.log_total or 0) for row in rows]
    longest = max((loss for loss in losses if loss < float("inf")), default=0) or 1
    context = {
        "title": textwrap.shorten(view.title, 46, placeholder="…")
        if " " in view.title
        else view.title[:46],
        "lines": textwrap.wrap(finding, 76, max_lines=3, placeholder=" …"),
        "zeros": {name: series((r.name for r in races), 2) for name, races in zeros.items()},
        "rows": [(row, min(loss / longest, 1)) for row, loss in zip(rows, losses, strict=True)],
    }
    return vl_convert.svg_to_png(templates.render("preview.svg", context))
