"""The sentences that say who did best, on which races, and what stands against that."""

from collections import defaultdict

from ballotscore.election import ALL, SHARED, Subset
from ballotscore.pages.view import ForecasterView, View
from ballotscore.scoring.leaderboard import boards
from ballotscore.scoring.pairs import Meeting
from ballotscore.scoring.scores import CALLED, LOG
from ballotscore.scoring.tallies import times_likelier
from ballotscore.scoring.verdict import advantage, is_inside, lead
from ballotscore.text.words import joined

_SPELLED_OUT = 2


def _where(view: View, *subsets: Subset) -> str:
    """Such as "in this election", "so far" or "in the Senate races"."""
    names = [view.subset_name(subset.whole) for subset in subsets]
    offices = {each.whole for each in (*view.analysis.offices, *view.analysis.picked_offices)}
    key = "election" if subsets[0].whole == ALL else "subset"
    key = "offices" if subsets[0].whole in offices else key
    counting = view.unsettled and not view.mode
    return view.words(f"finding.where.{key}{'_so_far' * bool(counting)}", names=names)


def _ruled_out(view: View, subset: Subset, names: list[str]) -> list[str]:
    """The races behind these forecasters' −∞."""
    zeros = view.zeros_in(subset)
    races = {race.index: race.name for name in names for race in zeros.get(name, ())}
    return [races[index] for index in sorted(races)]


def outcome(view: View, subset: Subset) -> str:
    """Who scored best, or why nobody did."""
    t, election, analysis = view.words, view.election, view.analysis
    verdict, decided = analysis.verdicts[subset.name], subset.races & election.decided
    if not decided.any():
        return t(f"{view.mode}finding.undecided", where=_where(view, subset))
    if not election.entered[election.among(election.entered)][:, decided].any():
        return t("finding.unranked")
    if not verdict.ranked:
        return t("finding.incomplete", races=int(decided.sum()))
    top, by = verdict.ranked[0], analysis.ranking
    scope = "shared" if subset.name == SHARED else "nearly" if subset.part_of else "all"
    whole = analysis.decided_in(analysis.subsets[subset.whole])
    values = {
        "names": view.labels(verdict.leaders),
        "where": _where(view, subset),
        "score": t(f"finding.score.{by.name}", value=top.scores[by.name]),
        "scope": t(f"finding.on_{scope}", races=top.races, whole=whole),
    }
    zeros = _ruled_out(view, subset, [row.forecaster for row in verdict.ranked])
    if len(verdict.ranked) == 1:
        return joined(t("finding.only", **values), t("finding.zeros", races=zeros) * bool(zeros))
    if verdict.by_brier:
        return joined(t("finding.all_zeros", races=zeros), t("finding.brier", **values))
    if len(verdict.leaders) > 1:
        return t("finding.tie", **values)
    if by is not CALLED:
        gap, names = lead(verdict.ranked, by) or (0, [])
        ahead = t(f"finding.ahead.{by.name}", gap=gap, names=view.labels(names))
        return joined(t("finding.best", **values), ahead * bool(names))
    second = [row for row in verdict.ranked if row.rank == verdict.ranked[1].rank]
    names, called = view.labels(row.forecaster for row in second), second[0].scores[by.name]
    most = t("finding.called", called=top.scores[by.name], races=top.races, **values)
    picks = analysis.favourites[election.index[top.forecaster]]
    ties = sum(len(names) > 1 and bool(decided[race]) for race, names in picks.items())
    return joined(
        most,
        t("finding.next", names=names, called=called),
        t("finding.ties", ties=ties) * bool(ties),
    )


def defeats(view: View, subset: Subset, *, placed: bool = False) -> list[str]:
    """Who beat a leader where the two met. With `placed`, each sentence names the subset."""
    return defeats_of(view, view.analysis.defeats(subset), _where(view, subset) * placed)


def defeats_of(view: View, rows: list[Meeting], where: str = "") -> list[str]:
    t = view.words
    rows = list({row.b: row for row in reversed(rows)}.values())[::-1]
    key = "finding.beaten_in" if where else "finding.beaten"
    found = [
        t(key, name=view.label(row.b), leader=view.label(row.a), races=row.races, where=where)
        for row in rows[:_SPELLED_OUT]
    ]
    more = view.labels(row.b for row in rows[_SPELLED_OUT:])
    return found + [t("finding.beaten_too", names=more)] * bool(more)


def luck(view: View, subset: Subset, *, named: bool = False) -> str:
    """Whether a sole leader's lead is beyond luck; empty if there is no such lead."""
    t, verdict = view.words, view.analysis.verdicts[subset.name]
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
        races = _ruled_out(view, subset, ahead)
        return joined(text, t("finding.luck.despite", races=races, names=view.labels(ahead)))
    return text


def luck_overall(view: View) -> str:
    """For the boards of the finding together."""
    analysis = view.analysis
    if len(analysis.headlines) == 1:
        return luck(view, analysis.headlines[0], named=True)
    tested = [each for each in analysis.headlines if analysis.verdicts[each.name].duels]
    if not tested or not view.first:
        return view.words("finding.luck.no_swing") * bool(tested)
    beyond = [each for each in tested if analysis.verdicts[each.name].beyond_luck]
    if not beyond:
        return view.words("finding.luck.nowhere")
    key = "finding.luck.somewhere" if len(beyond) < len(tested) else "finding.luck.everywhere"
    return view.words(key, where=_where(view, *beyond))


def crowning(view: View, subset: Subset) -> str:
    return joined(outcome(view, subset), luck(view, subset), *defeats(view, subset))


def headline(view: View) -> str:
    """One board's finding, or in brief that of each office."""
    analysis = view.analysis
    if not any(each.of_races for each in view.election.forecasters):
        return view.words("finding.nobody") * (not view.election.forecasters)
    ranked = [each for each in analysis.headlines if analysis.verdicts[each.name].ranked]
    picked = [by_calls(view, subset) for subset in analysis.picked_offices]
    if not analysis.by_office or not ranked:
        return joined(crowning(view, analysis.lead), *picked * analysis.by_office)
    groups: dict[tuple[str, tuple[str, ...]], list[Subset]] = defaultdict(list)
    for subset in ranked:
        verdict = analysis.verdicts[subset.name]
        key = "called" if analysis.ranking is CALLED else "brier" if verdict.by_brier else "best"
        groups[key if verdict.ranked[1:] else "only", tuple(verdict.leaders)].append(subset)
    return joined(
        *(_office_sentence(view, key, names, subsets) for (key, names), subsets in groups.items()),
        luck_overall(view),
        *(text for subset in ranked for text in defeats(view, subset, placed=True)),
        *picked,
    )


def by_calls(view: View, subset: Subset) -> str:
    """For an office in which there are only picks."""
    verdict, lost = view.analysis.calls_in(subset)
    if not verdict.ranked:
        return ""
    top, names = verdict.ranked[0], view.labels(verdict.leaders)
    values = {"where": _where(view, subset), "called": top.scores[CALLED.name], "races": top.races}
    return joined(view.words("finding.no_chances", names=names, **values), *defeats_of(view, lost))


def _office_sentence(view: View, key: str, names: tuple[str, ...], subsets: list[Subset]) -> str:
    t, by = view.words, view.analysis.ranking
    leads = [lead(view.analysis.verdicts[subset.name].ranked, by) for subset in subsets]
    gaps = [
        t.brief(each[0]) if by is CALLED else t.number(each[0], by.digits) for each in leads if each
    ]
    size = t(f"finding.offices.by.{by.name}", gaps=gaps) * all(leads)
    return t(
        f"finding.offices.{key}", names=view.labels(names), where=_where(view, *subsets), by=size
    )


def meaning(view: View) -> str:
    """What the first lead in bits comes to."""
    analysis = view.analysis
    for subset in analysis.headlines if analysis.ranking is LOG else ():
        verdict = analysis.verdicts[subset.name]
        if found := lead(verdict.ranked, LOG):
            ratio = times_likelier(found[0])
            size = "vast" if ratio >= 1e9 else "slight" if ratio <= 1 else "times"
            names = {"name": view.label(verdict.leaders[0]), "rival": view.label(found[1][0])}
            return view.words(f"finding.means.{size}", bits=found[0], ratio=ratio, **names)
    return ""


def narrowing(view: View, subset: Subset) -> str:
    """What a shared board leaves out, and who leads if nothing is."""
    if not subset.part_of:
        return ""
    t, analysis = view.words, view.analysis
    names = [race.name.removesuffix(f" ({subset.whole})") for race in view.dropped(subset)]
    text = t("finding.dropped", races=names)
    plain = analysis.verdicts[subset.part_of]
    if not plain.ranked or plain.leaders == analysis.verdicts[subset.name].leaders:
        return text
    values = {"names": view.labels(plain.leaders), "races": plain.ranked[0].races}
    key = "finding.plain" if plain.ranked[1:] else "finding.plain_alone"
    return joined(text, t(key, ranked=len(plain.ranked), **values))


def elsewhere(view: View) -> list[str]:
    """Where another rule or subset has another leader."""
    t, analysis, election = view.words, view.analysis, view.election
    leaders = {name for each in analysis.headlines for name in analysis.verdicts[each.name].leaders}
    found: dict[tuple[str, tuple[str, ...]], list[str]] = defaultdict(list)
    for subset in boards(election):
        verdict, told = analysis.verdicts[subset.name], subset.name in _told(view)
        if len(verdict.ranked) > 1 and not subset.from_results:
            name = t("subset.quoted", name=view.subset_name(subset.name))
            own = set(verdict.leaders) if told else leaders
            if not own & set(verdict.leaders) and not verdict.by_brier:
                found[analysis.ranking.name, tuple(verdict.leaders)].append(name)
            elif verdict.brier_leaders and not own & set(verdict.brier_leaders):
                found["brier", tuple(verdict.brier_leaders)].append(name)
    return [
        t(f"finding.elsewhere.{score}", names=view.labels(names), subsets=subsets)
        for (score, names), subsets in found.items()
    ][:2]


def _told(view: View) -> set[str]:
    return {each.name for each in (*view.analysis.headlines, *view.analysis.offices)}


def open_races(view: View, subset: Subset) -> str:
    races, challengers = view.analysis.suspense_in(subset)
    verdict = view.analysis.verdicts[subset.name]
    if not races or len(verdict.ranked) < 2:
        return ""
    cases = ("tie", "tie_and_others") if len(verdict.leaders) > 1 else ("safe", "others")
    key = f"finding.open.{cases[bool(challengers)]}"
    count = view.words(f"{view.mode}finding.open.races", races=len(races))
    return view.words(f"{view.mode}{key}", races=count, names=view.labels(challengers))


def placings(view: View, who: ForecasterView) -> list[str]:
    """Its rank on each board of the finding, or else on the first board that ranks it."""
    analysis, found = view.analysis, list[str]()
    for position, subset in enumerate([*analysis.headlines, *boards(view.election)]):
        verdict, ranks = analysis.verdicts[subset.name], view.ranks[subset.name]
        if found and position >= len(analysis.headlines):
            break
        if who.name in ranks and len(ranks) > 1 and not (verdict.by_brier or subset.from_results):
            rank, name = ranks[who.name], view.subset_name(subset.name)
            key = "joint" if list(ranks.values()).count(rank) > 1 else "rank"
            tense = "_so_far" * bool(view.unsettled and not view.mode)
            found.append(
                view.words(f"finding.{key}{tense}", rank=rank, ranked=len(ranks), subset=name)
            )
            found += defeats(view, subset) if rank == 1 else []
    return found
