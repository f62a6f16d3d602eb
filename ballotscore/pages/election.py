"""Every file of one election: its pages, downloads and link preview."""

from collections.abc import Iterator, Sequence

import numpy as np

from ballotscore import progress
from ballotscore.election import Subset
from ballotscore.export import as_downloads
from ballotscore.field import FOREMOST
from ballotscore.files import digest
from ballotscore.geography import GEOGRAPHIES
from ballotscore.pages import figures, findings, maps, picks, regions, totals, verdicts, votes
from ballotscore.pages.geometry import Plan, plans
from ballotscore.pages.preview import preview
from ballotscore.pages.races import race_pages
from ballotscore.pages.summary import Content, Page, Rendered, Summary
from ballotscore.pages.templates import Templates
from ballotscore.pages.topics import topic, topics
from ballotscore.pages.view import ForecasterView, View, record_address
from ballotscore.scoring.analysis import Analysis
from ballotscore.scoring.breakdowns import largest_misses, strongest_races
from ballotscore.scoring.leaderboard import boards
from ballotscore.scoring.rules import worked_examples
from ballotscore.scoring.tables import TABLES, table
from ballotscore.scoring.track_record import record
from ballotscore.selection.assemble import Loaded
from ballotscore.selection.audit import cautions
from ballotscore.text.names import slugs
from ballotscore.text.words import joined

_EXTREMES = 8
_MISSES = 10
_NEED_LUCK = ("compare", "challengers")
_TABS = 60
"""Subsets past this many have pages of their own."""


def render_pages(
    loaded: Loaded, analysis: Analysis, folder: str, templates: Templates, earlier: dict[str, str]
) -> Rendered:
    """With no `folder`, the election is the whole site.

    `earlier` is the last result's `races`, if only the subsets have been edited since.
    """
    view = View(loaded, analysis, templates.words)
    files: dict[str, Content] = {}
    shared = {"e": view, "a": analysis, "preview": f"{folder}preview.png", "folder": folder}
    shared["table"] = lambda name: table(analysis, name).to_dicts()

    def render(page: Page) -> Page:
        home = "../" * page.address.count("/")
        page, made = templates.page(page, home=home, root=home + "../" * bool(folder), **shared)
        files.update((folder + path, data) for path, data in made.items())
        return page

    # What need not wait for the simulation of luck comes first.
    order = digest(repr(analysis.order).encode()) if analysis.front else ""
    paths = {race.index: f"{folder}{race.address}index.md" for race in view.races}
    races = {paths[race.index]: repr([*race.subsets, order]) for race in view.races}
    stale = {index for index, path in paths.items() if earlier.get(path) != races[path]}
    for done, page in enumerate(race_pages(view, stale)):
        progress.report(f"Writing the races of {loaded.config.name}", done / len(stale))
        render(page)
    progress.report(f"Comparing the forecasters of {loaded.config.name}")
    geography = GEOGRAPHIES.get(view.spec.geography or "")
    first = [total.office for total in loaded.election.totals if total.office]
    layouts = plans(
        loaded.election.races, loaded.outlines, geography.grid if geography else {}, first
    )
    drawn = [maps.winners_map(view, plan) for plan in layouts]
    downloads, columns = {name: dict[str, bytes]() for name in TABLES}, set()
    for name in sorted(TABLES, key=_NEED_LUCK.__contains__):
        if (made := table(analysis, name, download=True)).height:
            stem = f"downloads/{name.replace('_', '-')}"
            downloads[name] = as_downloads(made, stem, large=name == "forecast_history")
            columns.update(made.columns)
            files |= {folder + path: data for path, data in downloads[name].items()}
    sections = totals.sections(view)
    finding = _finding(view, sections)
    files[f"{folder}preview.png"] = preview(view, finding, templates)
    method = topic(
        view,
        "method",
        view.words(f"method.by.{analysis.ranking.name}"),
        examples=worked_examples([0.99, 0.8, 0.5, 0.25, 0.2, 0.01]),
    )
    sources = topic(
        view,
        "sources",
        downloads={name: own for name, own in downloads.items() if own},
        columns=sorted(columns),
    )
    menu = list(
        map(render, [*topics(view, layouts, sections), *templates.own_pages, method, sources])
    )
    subsets = (*analysis.headlines, *analysis.offices, *boards(loaded.election))
    subsets = tuple({subset.name: subset for subset in subsets}.values())
    further = [render(page) for page in _subset_pages(view, subsets[_TABS:])]
    overview = _overview(view, menu) | {"totals": sections, "maps": drawn}
    overview |= {"subsets": subsets[:_TABS], "further": further}
    render(Page("", "election.md", view.title, finding, overview))
    history = record(analysis)
    for who in view.forecasters:
        context = _forecaster(view, who, layouts) | {"totals": sections}
        recorded = folder and who.name in history["forecasters"]
        context["track_record"] = record_address(who.name) if recorded else None
        own = findings.forecaster(view, who)
        render(Page(who.address, "forecaster.md", who.name, own, context))
    summary = Summary(
        name=loaded.config.name,
        title=view.title,
        folder=folder,
        date=loaded.election.date.isoformat(),
        finding=finding,
        races=len(view.races),
        unsettled=view.status,
        subsets={subset.name: view.subset_name(subset.name) for subset in loaded.election.subsets},
        menu=[(view.words("election.nav"), f"{folder}index.md")]
        + [(page.title, folder + page.path) for page in menu],
        parties=list(view.party_colors.values())[:8],
        geography=view.spec.geography,
        picture=regions.picture(view, drawn, folder, templates),
        regions=regions.appearances(view, folder, templates),
        region_map=regions.region_map(view, drawn, folder, templates),
        forecasters={
            who.name: {
                "label": who.label,
                "address": folder + who.address,
                "color": (who.sources or [loaded.config.described(who.name)])[0].color,
                "zeros": [race.name for race in view.zeros.get(who.name, ())],
            }
            # Those who are drawn come first, and so have the first choice of colours.
            for who in [*view.foremost(view.forecasters), *view.forecasters]
        },
        record=history,
        cautions=[text for _, text in cautions(loaded)],
    )
    return Rendered(files, summary, races)


def _finding(view: View, sections: list[totals.Section]) -> str:
    """Control first, then who did best. Picks say little more, so the vote follows them."""
    if not (best := verdicts.headline(view)):
        return totals.finding(view, sections) if sections else findings.whole_map(view)
    missed = votes.shared_misses(view)[:1] if view.election.rank_by == "called" else []
    return joined(totals.control(view, sections), best, *missed)


def _doubts(view: View, subset: Subset) -> str:
    return joined(verdicts.open_races(view, subset), verdicts.narrowing(view, subset))


def _subset_pages(view: View, subsets: Sequence[Subset]) -> Iterator[Page]:
    for subset, short in zip(subsets, slugs(each.whole for each in subsets), strict=True):
        finding = (not subset.from_results) * verdicts.crowning(view, subset)
        title, finding = view.subset_name(subset.whole), finding or view.words("election.hindsight")
        yield Page(f"subsets/{short}/", "subset.md", title, finding, {"subset": subset})


def _overview(view: View, menu: list[Page]) -> dict[str, object]:
    analysis, election = view.analysis, view.election
    # In a crowd, the lowest chances are all 0, and say nothing.
    contenders = [who for who in view.forecasters if election.contenders[who.index]]
    shown = view.foremost(contenders)
    among = np.isin(np.arange(len(view.forecasters)), [who.index for who in shown])
    misses = largest_misses(analysis.scores, among, _MISSES)
    single = len(analysis.headlines) == 1
    most = 1 if not single else FOREMOST if analysis.front else None
    duels = [analysis.verdicts[each.name].duels[:most] for each in analysis.headlines]
    return {
        "topics": menu,
        "meaning": verdicts.meaning(view),
        "caveats": joined(
            _doubts(view, analysis.lead) * (not analysis.by_office), *verdicts.elsewhere(view)
        ),
        "offices": [(s, verdicts.crowning(view, s), _doubts(view, s)) for s in analysis.offices]
        + [(s, verdicts.by_calls(view, s), "") for s in analysis.picked_offices],
        "seats": picks.seats(view),
        "by_party": votes.misses_chart(view) if election.has_picks else None,
        "misses_of": (shown, contenders),
        "misses": [view.races[race].cells[who] for who, race in misses],
        "duels": [figures.duel(view, gap) for each in duels for gap in each],
    }


def _forecaster(view: View, who: ForecasterView, layouts: list[Plan]) -> dict[str, object]:
    analysis = view.analysis
    drawn = [
        found
        for plan in layouts
        if plan.kind != "blocks" and (found := maps.error_map(view, plan, who))
    ]
    mapped = sum(len(each.plan.races) for each in drawn)
    fit, band = analysis.calibrations.get(who.name), analysis.bands.get(who.name)
    summaries = view.own(analysis.vote_scores[0], who)
    own_votes = {(row.quantity, row.candidate): row for row in summaries}
    # Alone and with few races, each list takes half, so that no race is in both.
    worst = who.scored[: min(_EXTREMES, (len(who.scored) + 1) // 2)]
    strongest = strongest_races(analysis.margins[who.index], _EXTREMES)
    best = [(view.races[race].cells[who.index], margin) for race, margin in strongest]
    if not (rivals := view.election.contenders.sum() > view.election.contenders[who.index]):
        best = [(cell, 0) for cell in who.scored[len(worst) :][::-1][:_EXTREMES]]
    return {
        "who": who,
        "pairings": picks.pairings(view, who),
        "missed": [cell for cell in who.cells if cell.pick and cell.scores["called"] < 1],
        "votes": list(own_votes.values()),
        "maps": drawn,
        "ranked_chart": maps.error_chart(view, who) if mapped < len(who.scored) else None,
        "worst": worst,
        "best": best,
        "rivals": rivals,
        "fit": fit,
        "curve": fit and figures.calibration(view.words, who.name, fit, band),
    }
