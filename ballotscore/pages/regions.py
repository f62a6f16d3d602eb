"""What an election gives to the pages that span elections: its part of each region's, and maps."""

from ballotscore.pages import findings, verdicts
from ballotscore.pages.maps import Map
from ballotscore.pages.summary import RegionPart
from ballotscore.pages.templates import Templates
from ballotscore.pages.view import View, region_address
from ballotscore.scoring.regions import RegionScores
from ballotscore.scoring.tallies import surprises, winners
from ballotscore.text.words import joined


def appearances(view: View, folder: str, templates: Templates) -> dict[str, RegionPart]:
    found = {}
    for each in view.analysis.regions:
        races, finding = [view.races[index] for index in each.races], _finding(view, each)
        who = [f for f in view.racers if any(race.cells[f.index] for race in races)]
        context = {
            "e": view,
            "home": f"../../{folder}",
            "region": each,
            "races": races,
            "field": who,
        }
        found[region_address(each.region)] = RegionPart(
            code=each.region.code,
            name=each.region.name,
            finding=finding,
            best=_best(view, each),
            by=view.by,
            markdown=str(templates.render("region-election.md", context)).strip(),
            races=len(races),
            winners=winners(race.race for race in races),
            surprise=each.surprise,
            upsets=surprises(view.analysis.surprise[each.races]),
            first=view.first,
            misses=each.misses,
            drawn=view.analysis.foremost(each.misses),
        )
    return found


def _finding(view: View, scores: RegionScores) -> str:
    t, races = view.words, [view.races[index] for index in scores.races]
    if not races[1:]:
        return findings.race(view, races[0])
    if not (wins := winners(race.race for race in races)):
        return t(f"{view.mode}region.undecided", races=len(races))
    named = wins if len(wins) < 5 else wins[:3]
    shares = [t("region.share", name=name, won=won) for name, won in named]
    if rest := scores.decided - sum(won for _, won in named):
        shares.append(t("region.rest", won=rest))
    key = ("region.won" if wins[1:] else "region.swept") + "_so_far" * (scores.decided < len(races))
    text = t(key, shares=shares, name=wins[0][0], races=scores.decided)
    if scores.decided < len(races):
        text = joined(text, t(f"{view.mode}region.open", races=len(races) - scores.decided))
    if scores.upset is not None:
        race, chance = view.races[scores.upset], view.analysis.surprise.item(scores.upset)
        mood = "upset" if surprises(view.analysis.surprise[scores.races]) else "calm"
        key = f"region.{view.by}.{mood}"
        text = joined(text, t(key, race=race.name, winner=race.race.winner, p=chance))
    return text


def _best(view: View, scores: RegionScores) -> str:
    """The finding on a lone race already says who came closest."""
    if not scores.leaders or not scores.races[1:]:
        return ""
    key = "region.best" if scores.ranked_on == scores.decided else "region.best_on"
    best = view.words(key, names=view.labels(scores.leaders), races=scores.ranked_on)
    return joined(best, *verdicts.defeats_of(view, scores.defeats))


def picture(view: View, maps: list[Map], folder: str, templates: Templates) -> str:
    return templates.figure(view, maps[0], home=folder, root="") if maps and folder else ""


def region_map(view: View, maps: list[Map], folder: str, templates: Templates) -> str:
    if not view.analysis.regions or view.spec.geography or not maps:
        return ""
    drawn, areas = max(maps, key=lambda each: len(each.areas)), []
    for area in drawn.areas:
        region = None if area.shape.race is None else view.races[area.shape.race].race.region
        if region:
            area = area._replace(
                name=f"{region.name} · {area.name}", address=region_address(region)
            )
        areas.append(area if region else area._replace(address=folder + area.address))
    return templates.figure(view, drawn._replace(areas=areas), home="../", root="../")
