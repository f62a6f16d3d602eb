"""Every file of one election: its pages, downloads and link preview."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ballotscore import progress, worker
from ballotscore.election import Election
from ballotscore.export import as_downloads
from ballotscore.formatting import series
from ballotscore.pages import figures, findings, maps
from ballotscore.pages.depth import Topic, topics
from ballotscore.pages.geometry import Plan, plans
from ballotscore.pages.overview import overview
from ballotscore.pages.preview import preview
from ballotscore.pages.races import RacePages
from ballotscore.pages.summary import Content, Page, Summary
from ballotscore.pages.templates import Templates
from ballotscore.pages.view import ForecasterView, View, record_address
from ballotscore.scoring import luck
from ballotscore.scoring.analysis import Analysis
from ballotscore.scoring.breakdowns import strongest_races
from ballotscore.scoring.rules import worked_examples
from ballotscore.scoring.tables import TABLES, table
from ballotscore.scoring.track_record import record
from ballotscore.selection.assemble import Loaded
from ballotscore.selection.audit import cautions

_EXTREMES = 8


def analyse(election: Election) -> Analysis:
    """Its slowest part, the simulation of luck, starts at once if there is a worker."""
    slim = [replace(each, history=None, draws=None) for each in election.forecasters]
    return Analysis(election, worker.start(luck.gaps_of, replace(election, forecasters=slim)))


def render_election(
    loaded: Loaded, analysis: Analysis, folder: str, templates: Templates
) -> tuple[dict[str, Content], Summary]:
    """Files by their path in `reports/`. With no `folder`, the election is the whole site."""
    view = View(loaded, analysis)
    files: dict[str, Content] = {}

    def render(page: Page) -> None:
        home = "../" * page.address.count("/")
        shared = {"e": view, "a": analysis, "home": home, "root": home + "../" * bool(folder)}
        context = {"preview": f"{folder}preview.png", **shared, **page.context}
        files[folder + page.path] = templates.render(page.template, context).encode()

    # Race pages come first, because they need not wait for the simulation.
    for race, context in RacePages(view):
        progress.report(f"Writing the races of {loaded.config.name}", race.place / len(view.races))
        render(Page(race.address, "race.md", {"title": race.name} | context))
    progress.report(f"Comparing the forecasters of {loaded.config.name}")
    layouts = plans(loaded.election.races, loaded.outlines)
    downloads = []
    for name, make in TABLES.items():
        if (made := table(analysis, name)).height:
            stem = f"downloads/{name.replace('_', '-')}"
            saved = as_downloads(made, stem, large=name == "forecast_history")
            files |= {folder + path: data for path, data in saved.items()}
            downloads.append((list(saved), make.__doc__))
    finding = findings.qualified(view, findings.headline(analysis))
    menu = [
        *(t._replace(finding=findings.qualified(view, t.finding)) for t in topics(view, layouts)),
        _method(loaded),
        Topic(
            "sources",
            "Sources and downloads",
            "Where every figure came from.",
            {"downloads": downloads},
        ),
    ]
    files[f"{folder}preview.png"] = preview(view, finding, templates)
    for page in _pages(view, layouts, menu, finding, linked=bool(folder)):
        render(page)
    return files, Summary(
        name=loaded.config.name,
        title=view.title,
        folder=folder,
        date=loaded.election.date.isoformat(),
        finding=finding,
        races=len(view.races),
        unsettled=view.unsettled,
        menu=[("Who scored best?", f"{folder}index.md")]
        + [(topic.title, f"{folder}{topic.name}/index.md") for topic in menu],
        colors={name: loaded.config.sources(name)[0].spec.color for name in view.named},
        marks={each.name: each.mark for each in view.forecasters},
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
        "finding": findings.qualified(view, findings.forecaster(view, who)),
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
