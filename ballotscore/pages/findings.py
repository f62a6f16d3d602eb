"""Which sentences open each page. Every claim comes from the numbers beside it."""

import math
import re
from collections import defaultdict

from ballotscore.election import ALL
from ballotscore.pages.view import ForecasterView, RaceView, View
from ballotscore.scoring.tallies import kept_lead
from ballotscore.scoring.verdict import advantage, is_inside
from ballotscore.scoring.whole_map import MapScore
from ballotscore.scoring.yardsticks import COIN
from ballotscore.text.names import plain


def joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _tense(view: View) -> str:
    return "finding.so_far" if view.unsettled else "finding.final"


def _ruled_out(view: View, names: list[str]) -> list[str]:
    """The races behind these forecasters' −∞ on the leading subset."""
    zeros = view.zeros_in(view.analysis.lead)
    races = {race.index: race.name for name in names for race in zeros.get(name, ())}
    return [races[index] for index in sorted(races)]


def outcome(view: View) -> str:
    """Who scored best, or why nobody did."""
    t, election, verdict = view.words, view.election, view.analysis.finding
    if not election.decided.any():
        return t("finding.undecided")
    if not election.scored[election.contenders].any():
        return t("finding.unranked")
    if not verdict.ranked:
        return t("finding.incomplete", races=int(election.decided.sum()))
    top, zeros = verdict.ranked[0], _ruled_out(view, [row.forecaster for row in verdict.ranked])
    scope = t("finding.on_all" if verdict.subset == ALL else "finding.on_shared", races=top.races)
    names, bits = view.labels(verdict.leaders), top.scores["log_total"]
    values = {"names": names, "bits": bits, "scope": scope}
    if len(verdict.ranked) == 1:
        only = t(f"{_tense(view)}.only", **values)
        return joined(only, t("finding.zeros", races=zeros)) if zeros else only
    if verdict.by_brier:
        return joined(t("finding.all_zeros", races=zeros), t(f"{_tense(view)}.brier", **values))
    return t(f"{_tense(view)}.{'tie' if len(verdict.leaders) > 1 else 'best'}", **values)


def luck(view: View, *, named: bool = False) -> str:
    """Whether a sole leader's lead is beyond luck; empty if there is no such lead."""
    t, verdict = view.words, view.analysis.finding
    if not verdict.duels:
        return ""
    if not view.first:
        return t("finding.luck.no_swing")
    lead = t(f"finding.luck.{'the' if named else 'its'}_lead", name=view.label(verdict.leaders[0]))
    everyone = [duel.b for duel in verdict.duels]
    names = view.labels(verdict.within_luck or everyone)
    rivals = t.series(names)
    if len(names) == len(everyone) > (1 if verdict.beyond_luck else 2):
        rivals = t("finding.luck.every_rival")
    elif len(names) > 3:
        rivals = t("finding.luck.some_rivals", some=len(names), rivals=len(everyone), name=names[0])
    doubts = [gap for gap in verdict.duels if gap.b in verdict.within_luck]
    claim = "within" if all(map(is_inside, doubts)) else "not_shown"
    if verdict.beyond_luck:
        claim = "beyond" if view.election.two_way else "beyond_if"
    text = t(f"finding.luck.{claim}", lead=lead, rivals=rivals, first=view.first)
    if ahead := [gap.b for gap in doubts if advantage(gap) < 0]:
        races = _ruled_out(view, ahead)
        return joined(text, t("finding.luck.despite", races=races, names=view.labels(ahead)))
    return text


def headline(view: View) -> str:
    return joined(outcome(view), luck(view))


def elsewhere(view: View) -> list[str]:
    """Where another rule or subset has another leader."""
    t, leaders = view.words, set(view.analysis.finding.leaders)
    found: dict[tuple[str, tuple[str, ...]], list[str]] = defaultdict(list)
    for subset in view.election.subsets:
        verdict = view.analysis.verdicts[subset.name]
        if len(verdict.ranked) > 1 and not subset.from_results:
            name = t("subset.quoted", name=view.subset_name(subset.name))
            if not leaders & set(verdict.leaders) and not verdict.by_brier:
                found["log_total", tuple(verdict.leaders)].append(name)
            elif not leaders & set(verdict.brier_leaders):
                found["brier", tuple(verdict.brier_leaders)].append(name)
    return [
        t(f"finding.elsewhere.{score}", names=view.labels(names), subsets=subsets)
        for (score, names), subsets in found.items()
    ][:2]


def open_races(view: View) -> str:
    (races, challengers), verdict = view.analysis.suspense, view.analysis.finding
    if not races or len(verdict.ranked) < 2:
        return ""
    cases = ("tie", "tie_and_others") if len(verdict.leaders) > 1 else ("safe", "others")
    key = f"finding.open.{cases[bool(challengers)]}"
    return view.words(key, races=len(races), names=view.labels(challengers))


def rules(view: View) -> str:
    t, analysis = view.words, view.analysis
    leaders = [view.named[name] for name in analysis.finding.leaders]
    kept, ways = kept_lead(analysis.variants, [who.index for who in leaders])
    name = leaders[0].label if len(leaders) == 1 else t("rules.joint_leaders")
    key = "rules.stays" if kept == ways else "rules.changes"
    sentences = [t(key, ways=ways, kept=kept, lost=ways - kept, name=name)]
    if absent := len(analysis.variants) - ways:
        sentences.append(t("rules.absent", ways=absent, names=[who.label for who in leaders]))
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

    t = view.words
    return joined(*map(sentence, view.analysis.maps[:3])) or t("whole-map.undecided")


def votes(view: View) -> str:
    t, by_quantity = view.words, defaultdict(list)
    for row in view.analysis.vote_scores[0]:
        by_quantity[row.quantity].append(row)
    if not by_quantity:
        return t("votes.apart")
    rows = max(by_quantity.values(), key=len)
    best = min(rows, key=lambda row: row.absolute_error)
    rivals = {row.forecaster for row in rows if row.absolute_error > best.absolute_error}
    alone = rivals and len(rivals) == len({row.forecaster for row in rows}) - 1
    missed = t(
        "votes.closest" if alone else "votes.missed",
        name=view.label(best.forecaster),
        first=view.election.listed[0],
        quantity=t(f"quantity.{best.quantity}"),
        points=best.absolute_error,
        forecasters=len(rivals) + 1,
    )
    side = "votes.above" if best.signed_error > 0 else "votes.below"
    return joined(missed, t(side, points=abs(best.signed_error), races=best.races))


def race(view: View, race: RaceView) -> str:
    t, result = view.words, race.race
    if not result.winner:
        return t("race.undecided", race=race.name)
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
    if not names:
        return joined(text, t("race.nobody"))
    high, low = max(names), min(names)
    if high > low:
        return joined(text, t("race.range", most=names[high], high=high, least=names[low], low=low))
    key = "race.everyone" if names[high][1:] else "race.one"
    return joined(text, t(key, name=names[high], p=high))


def forecaster(view: View, who: ForecasterView) -> str:
    t = view.words
    if not who.cells:
        return t("forecaster.none", name=who.label)
    if not who.scored:
        why = "only_shown" if who.kind == "ratings" and not who.readings else "none_decided"
        covers = t("forecaster.covers", name=who.label, races=len(who.cells))
        return joined(covers, t(f"forecaster.{why}"))
    own = next(row for row in view.analysis.boards[ALL] if row.forecaster == who.name)
    values = {"bits": own.scores["log_total"], "called": own.scores["called"], "races": own.races}
    text = t("forecaster.scored", name=who.label, **values)
    if zeros := view.zeros.get(who.name):
        text = joined(text, t("finding.zeros", races=[race.name for race in zeros]))
    for subset in view.election.subsets:
        verdict = view.analysis.verdicts[subset.name]
        ranks = {row.forecaster: row.rank for row in verdict.ranked}
        if who.name in ranks and len(ranks) > 1 and not (verdict.by_brier or subset.from_results):
            rank, name = ranks[who.name], view.subset_name(subset.name)
            key = f"{_tense(view)}.{'joint' if list(ranks.values()).count(rank) > 1 else 'rank'}"
            return joined(text, t(key, rank=rank, ranked=len(ranks), subset=name))
    return text


def field(view: View) -> str:
    """How the forecasters did against a coin flip."""
    gains = [row.bits_gained or 0 for row in view.analysis.skills if row.yardstick == COIN]
    key = "forecasters.finding" if gains else "forecasters.none"
    return view.words(key, beat=sum(gain > 0 for gain in gains), scored=len(gains))
