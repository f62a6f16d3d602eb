"""Which sentences open each page. Every claim comes from the numbers beside it."""

import math
import re
from collections import defaultdict

from ballotscore.election import ALL
from ballotscore.pages import verdicts
from ballotscore.pages.view import ForecasterView, RaceView, View
from ballotscore.scoring.tallies import kept_lead, left_out
from ballotscore.scoring.whole_map import MapScore
from ballotscore.scoring.yardsticks import COIN
from ballotscore.text.names import plain
from ballotscore.text.words import joined


def rules(view: View) -> str:
    t, analysis = view.words, view.analysis
    leaders = [view.named[name] for name in analysis.finding.leaders]
    kept, ways = kept_lead(analysis.variants, [who.index for who in leaders])
    name = leaders[0].label if len(leaders) == 1 else t("rules.joint_leaders")
    key = "rules.stays" if kept == ways else "rules.changes"
    sentences = [t(key, ways=ways, kept=kept, lost=ways - kept, name=name)]
    if absent := len(analysis.variants) - ways:
        sentences.append(t("rules.absent", ways=absent, names=[who.label for who in leaders]))
    if len(analysis.headlines) > 1:
        sentences.append(t("rules.together", subset=view.subset_name(analysis.lead.name)))
    rivals = left_out(analysis.variants, [who.index for who in leaders], view.election.contenders)
    if rivals:
        sentences.append(t("rules.unranked", names=[view.forecasters[f].label for f in rivals]))
    sentences += verdicts.defeats(view, analysis.lead)
    if len(races := [view.races[pivot.race].name for pivot in analysis.pivots]) > 3:
        sentences.append(t("rules.many_pivots", races=len(races)))
    elif races:
        sentences.append(t("rules.few_pivots", races=races))
    return joined(*sentences)


def campaign(view: View) -> str:
    t, window, early = view.words, view.analysis.campaign.window, ""
    for days, board in view.analysis.horizon_boards.items():
        if len(ranked := [row for row in board if row.rank]) > 1:
            names = view.labels(row.forecaster for row in ranked if row.rank == 1)
            early = t("campaign.early", days=days, names=names, ranked=len(ranked))
            early *= ranked[0].scores["log_total"] != -math.inf
    if not window:
        return joined(early, t("campaign.nothing"))
    top = window[0]
    cases = ("alone_zero", "all_zero") if top.log_mean == -math.inf else ("alone", "best")
    names = view.labels(row.forecaster for row in window if row.rank == 1)
    values = {"names": names, "forecasters": len(window), "bits": top.log_mean}
    return joined(early, t(f"campaign.{cases[len(window) > 1]}", **top._asdict() | values))


def whole_map(view: View) -> str:
    def sentence(row: MapScore) -> str:
        whole = row.races == len(view.races) and not view.unsettled
        return t(
            "whole-map.drew" if row.matches else "whole-map.never",
            what=t("whole-map.real_map" if whole else "whole-map.some_races", races=row.races),
            name=view.label(row.forecaster),
            matches=row.matches,
            draws=row.draws,
            bits=row.map_bits,
        )

    t, rows = view.words, view.analysis.maps
    more = t("whole-map.more", forecasters=len(rows) - 3) * (len(rows) > 3)
    return joined(*map(sentence, rows[:3]), more) or t("whole-map.undecided")


def race(view: View, race: RaceView) -> str:
    t, result = view.words, race.race
    if not result.winner:
        return t(f"{view.mode}race.undecided", race=race.name)
    # A results file's "SMITH, JANE Q." adds nothing to a candidate whom the config calls Smith.
    words = set(re.findall(r"\w+", plain(result.winner_name or "")))
    named = result.winner_name and plain(result.winner) not in words
    winner = f"{result.winner_name} ({result.winner})" if named else result.winner
    key = "race.called" if result.status == "provisional" else "race.won"
    text = t(key, winner=winner, race=race.name)
    if result.group:
        text = joined(text, t("race.group", names=[result.winner, *result.group]))
    names = defaultdict(list)
    for cell in race.cells:
        if cell and not math.isnan(cell.p_winner):
            names[cell.p_winner].append(cell.forecaster.label)
    pickers = [cell for cell in race.cells if cell and cell.pick and math.isnan(cell.p_winner)]
    if pickers:
        right = [cell.forecaster.label for cell in pickers if result.winner in cell.pick]
        key = {0: "none", len(pickers): "all"}.get(len(right), "some")
        said = t(f"race.picked.{key}", names=right, right=len(right), picks=len(pickers))
        text = joined(text, said)
    if not names:
        return text if pickers else joined(text, t("race.nobody"))
    high, low = max(names), min(names)
    if high > low:
        return joined(text, t("race.range", most=names[high], high=high, least=names[low], low=low))
    key = "race.everyone" if names[high][1:] else "race.one"
    return joined(text, t(key, name=names[high], p=high))


def forecaster(view: View, who: ForecasterView) -> str:
    t = view.words
    if not who.cells:
        return t(
            "forecaster.whole" if who.gives or not who.of_races else "forecaster.none",
            name=who.label,
        )
    own = next(iter(view.own(view.analysis.boards[ALL], who)), None)
    if not own or not own.races:
        why = "none_decided" if who.gives != ["shares"] else "no_picks"
        why = "only_shown" if who.kind == "ratings" and not who.readings else why
        return joined(
            t("forecaster.covers", name=who.label, races=len(who.cells)), t(f"forecaster.{why}")
        )
    values = {"bits": own.scores["log_total"], "called": own.scores["called"], "races": own.races}
    text = t(
        f"forecaster.{'picked' if values['bits'] is None else 'scored'}", name=who.label, **values
    )
    if void := sum(
        not cell.pick and not cell.rating and math.isnan(cell.p[0]) for cell in who.cells
    ):
        text = joined(text, t("forecaster.void", races=void))
    if zeros := view.zeros.get(who.name):
        text = joined(text, t("finding.zeros", races=[race.name for race in zeros]))
    lead = view.analysis.headlines[0]
    if view.analysis.front and who.ranked and who.name not in view.ranks[lead.name]:
        text = joined(text, t("forecaster.no_rank", subset=view.subset_name(lead.name)))
    return joined(text, *verdicts.placings(view, who))


def field(view: View) -> str:
    """How the forecasters did against a coin flip."""
    gains = [row.bits_gained or 0 for row in view.analysis.skills if row.yardstick == COIN]
    key = "forecasters.finding" if gains else "forecasters.listed"
    beat = sum(gain > 0 for gain in gains)
    return view.words(key, beat=beat, scored=len(gains), forecasters=len(view.forecasters))
