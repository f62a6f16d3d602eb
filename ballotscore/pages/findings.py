"""The sentence that opens each page. Every claim comes from the numbers beside it."""

import math
import re
from collections import defaultdict

import numpy as np

from ballotscore.election import ALL
from ballotscore.formatting import brief, count, number, percent, series, some_of
from ballotscore.names import plain
from ballotscore.pages.view import ForecasterView, RaceView, View
from ballotscore.scoring.analysis import Analysis
from ballotscore.scoring.verdict import Verdict, advantage, is_inside
from ballotscore.scoring.whole_map import MapScore
from ballotscore.scoring.yardsticks import COIN

QUANTITIES = {"share": "share of all votes", "two_party": "two-party share", "margin": "margin"}


def _has(names: list[str]) -> str:
    return f"{series(names, 4)} {'has' if len(names) == 1 else 'share'}"


def _subsets(names: list[str]) -> str:
    return series((f"“{name}”" for name in names), 3)


def _ruled_out(analysis: Analysis, names: list[str]) -> str:
    """The races behind these forecasters' −∞ on the leading subset."""
    election = analysis.election
    logs = analysis.scores.log[[election.names.index(name) for name in names]]
    places = np.flatnonzero(np.isneginf(logs).any(axis=0) & analysis.lead.races)
    return series((election.races[place].name for place in places), 4)


def outcome(analysis: Analysis) -> str:
    """Who scored best, or why nobody did."""
    election, verdict = analysis.election, analysis.finding
    decided = int(election.decided.sum())
    if not decided:
        return "No race has been decided yet, so nobody has a score."
    if not election.scored[election.contenders].any():
        return "Nobody is ranked: no decided race has a forecast that may be ranked."
    if not verdict.ranked:
        return (
            f"Nobody is ranked: no forecaster covered all {count(decided, 'decided race')}, "
            "and there is no race that all of them covered."
        )
    top = verdict.ranked[0]
    races = count(top.races, "race")
    scope = f"over {races}" if verdict.subset == ALL else f"on the {races} that everyone forecast"
    total = f"{number(top.log_total)} bits {scope}"
    when = "so far" if analysis.unsettled else "in this election"
    so_far = " so far" * analysis.unsettled
    if len(verdict.ranked) == 1:
        text = f"{top.forecaster} is the only forecaster ranked{so_far}, with {total}."
        zeros = _ruled_out(analysis, [top.forecaster])
        return f"{text} It gave the winner no chance in {zeros}." if zeros else text
    if verdict.by_brier:
        zeros = _ruled_out(analysis, [row.forecaster for row in verdict.ranked])
        return (
            f"Every ranked forecaster scored −∞, by giving a winner no chance ({zeros}). "
            f"{_has(verdict.leaders)} the best Brier score{so_far} {scope}."
        )
    if len(verdict.leaders) > 1:
        tied = "are tied" if analysis.unsettled else "tied"
        return f"{series(verdict.leaders)} {tied} for the best score {when}, with {total}."
    return f"{top.forecaster} scored best {when}, with {total}."


def luck(analysis: Analysis, verdict: Verdict) -> str:
    """Whether a sole leader's lead is beyond luck; empty if there is no such lead."""
    if not verdict.duels:
        return ""
    rivals = [duel.b for duel in verdict.duels]
    if not analysis.election.first:
        return "No swing between races can be modelled here, so luck cannot be ruled out."
    whom = rivals[0] if len(rivals) == 1 else "every ranked rival"
    if verdict.beyond_luck:
        given = "" if analysis.election.two_way else f", if only {analysis.election.first} swings"
        return f"Its lead over {whom} is more than luck alone would plausibly give{given}."
    doubts = [gap for gap in verdict.duels if gap.b in verdict.within_luck]
    names = verdict.within_luck
    if len(names) < len(rivals) or len(rivals) == 2:
        some = f"{len(names)} of its {len(rivals)} ranked rivals, including {names[0]},"
        whom = some if len(names) > 3 else series(names)
    plain_case = all(map(is_inside, doubts))
    claim = "within what luck would give" if plain_case else "not shown to be beyond luck"
    text = f"Its lead over {whom} is {claim}."
    if ahead := [gap.b for gap in doubts if advantage(gap) < 0]:
        zeros = _ruled_out(analysis, ahead)
        text += f" Despite −∞ in {zeros}, {series(ahead, 3)} did better on the Brier score."
    return text


def headline(analysis: Analysis) -> str:
    return f"{outcome(analysis)} {luck(analysis, analysis.finding)}".strip()


def qualified(view: View, finding: str) -> str:
    """A finding, and whose figures in it are not their own."""
    for who in view.forecasters:
        if who.altered and who.name in finding and who.cells:
            own = "ratings, as this site reads them" if who.readings else "adjusted by this site"
            finding += f" The chances of {who.name} are {own}."
    return finding


def elsewhere(analysis: Analysis) -> list[str]:
    """Where another rule or subset has another leader."""
    leaders = set(analysis.finding.leaders)
    found: dict[tuple[str, tuple[str, ...]], list[str]] = defaultdict(list)
    for name in (subset.name for subset in analysis.election.subsets if not subset.from_results):
        verdict = analysis.verdicts[name]
        if len(verdict.ranked) > 1:
            if not leaders & set(verdict.leaders) and not verdict.by_brier:
                found["log", tuple(verdict.leaders)].append(name)
            elif not leaders & set(verdict.brier_leaders):
                found["Brier", tuple(verdict.brier_leaders)].append(name)
    return [
        f"{_has(list(names))} the best {rule} score on {_subsets(subsets)}."
        for (rule, names), subsets in found.items()
    ][:2]


def open_races(analysis: Analysis) -> str:
    races, challengers = analysis.suspense
    if not races or len(analysis.finding.ranked) < 2:
        return ""
    still = f"{count(len(races), 'race is', 'races are')} undecided or provisional"
    if len(analysis.finding.leaders) > 1:
        rest = f", and {series(challengers, 4, last='or')} could still catch up" * bool(challengers)
        return f"{still}, so the tie may not last{rest}."
    if challengers:
        return f"{still}, and {series(challengers, 4, last='or')} could still catch up."
    return f"{still}, but no outcome there would change the leader."


def rules(analysis: Analysis) -> str:
    leaders, variants = analysis.finding.leaders, analysis.variants
    places = [analysis.election.names.index(name) for name in leaders]
    tested = [each for each in variants if any(each.ranks[place] for place in places)]
    kept = sum(any(each.ranks[place] == 1 for place in places) for each in tested)
    who = leaders[0] if len(leaders) == 1 else "one of the joint leaders"
    if kept == len(tested):
        text = f"Not under the {kept} ways of scoring tried here: all put {who} first."
    else:
        text = (
            f"It can. Of the {len(tested)} ways of scoring tried here, {kept} "
            f"put{'s' * (kept == 1)} {who} first and {len(tested) - kept} "
            f"{'does' if len(tested) - kept == 1 else 'do'} not."
        )
    if absent := len(variants) - len(tested):
        each = who if len(leaders) == 1 else "each of them"
        text += f" Under {absent} more, {each} lacks the forecasts to be ranked."
    if names := [analysis.election.races[pivot.race].name for pivot in analysis.pivots]:
        few = len(names) <= 3
        which = f"{series(names, last='or')} alone" if few else f"any one of {len(names):,} races"
        text += f" Leaving out {which} would change the leader."
    return text


def campaign(analysis: Analysis) -> str:
    contests = {
        days: [row for row in board if row.rank] for days, board in analysis.horizon_boards.items()
    }
    early = ""
    if days := max((days for days, ranked in contests.items() if len(ranked) > 1), default=0):
        leaders = [row.forecaster for row in contests[days] if row.rank == 1]
        if contests[days][0].log_total != -math.inf:
            field = f"the {len(contests[days])} forecasters then ranked"
            early = f"{count(days, 'day')} before the election, {series(leaders, 3)} led {field}. "
    return early + _window(analysis)


def _window(analysis: Analysis) -> str:
    window = analysis.campaign.window
    if not window:
        return "The forecasters have no days and decided races in common to average over."
    top = window[0]
    span = f"{count(top.days, 'day')} and {count(top.races, 'race')}"
    if top.log_mean == -math.inf:
        who = top.forecaster if len(window) == 1 else "every forecaster"
        return f"Over {span}, {who} at some point gave a winner no chance."
    if len(window) == 1:
        return f"{top.forecaster} averaged {number(top.log_mean, 3)} bits a race over {span}."
    leaders = [row.forecaster for row in window if row.rank == 1]
    return (
        f"Averaged over the {span} that {len(window)} forecasters share, {_has(leaders)} the best "
        f"score, {number(top.log_mean, 3)} bits a race."
    )


def whole_map(analysis: Analysis) -> str:
    def sentence(row: MapScore) -> str:
        what = (
            "the real map"
            if row.races == final == len(races)
            else f"the winners of {count(row.races, 'race')}"
        )
        if not row.matches:
            return f"{row.forecaster} drew {what} in none of {row.draws:,} simulations."
        return (
            f"{row.forecaster} drew {what} in {row.matches:,} of {row.draws:,} simulations, "
            f"which scores {number(row.map_bits)} bits."
        )

    races = analysis.election.races
    final = sum(race.status in ("final", "overridden") for race in races)
    sentences = " ".join(map(sentence, analysis.maps[:3]))
    return sentences or "No race that the simulations cover has been decided yet."


def votes(analysis: Analysis) -> str:
    summaries = analysis.vote_scores[0]
    if not summaries:
        return "The vote forecasts have no race in common, so they are not compared."
    by_quantity = defaultdict(list)
    for row in summaries:
        by_quantity[row.quantity].append(row)
    rows = max(by_quantity.values(), key=len)
    best = min(rows, key=lambda row: row.absolute_error)
    side = "above" if best.signed_error > 0 else "below"
    rivals = {row.forecaster for row in rows if row.absolute_error > best.absolute_error}
    alone = rivals and len(rivals) == len({row.forecaster for row in rows}) - 1
    what = f"{analysis.election.listed[0]}'s {QUANTITIES[best.quantity]}"
    missed = f"{best.forecaster} missed {what}"
    if alone:
        missed = (
            f"Of the {len(rivals) + 1} who forecast {what}, {best.forecaster} came closest, missing"
        )
    return (
        f"{missed} by {number(best.absolute_error, 1)} points on average. The result ran "
        f"{number(abs(best.signed_error), 1)} points {side} "
        f"its forecasts across {count(best.races, 'race')}."
    )


def race(view: RaceView) -> str:
    result = view.race
    if not result.winner:
        return f"{view.name} is undecided, so it is shown and not scored."
    # A results file's "SMITH, JANE Q." adds nothing to a candidate whom the config calls Smith.
    words = set(re.findall(r"\w+", plain(result.winner_name or "")))
    named = result.winner_name and plain(result.winner) not in words
    who = f"{result.winner_name} ({result.winner})" if named else result.winner
    verb = "is the provisional winner of" if result.status == "provisional" else "won"
    text = f"{who} {verb} {view.name}."
    if result.group:
        text += f" Forecasts are scored on {series([result.winner, *result.group])} together."
    cells = [cell for cell in view.cells if cell and not math.isnan(cell.p_winner)]
    if not cells:
        return f"{text} Nobody gave it a probability."
    high, low = (pick(cell.p_winner for cell in cells) for pick in (max, min))
    most, least = (
        series((cell.forecaster.label for cell in cells if cell.p_winner == chance), 3)
        for chance in (high, low)
    )
    if high == low:
        everyone = most if len(cells) == 1 else "Every forecaster"
        return f"{text} {everyone} put the chance of that at {percent(high)}."
    return (
        f"{text} {most} gave that the highest chance, {percent(high)}, "
        f"and {least} the lowest, {percent(low)}."
    )


def forecaster(view: View, who: ForecasterView) -> str:
    analysis = view.analysis
    if not who.cells:
        return f"{who.name} has no forecast from before the cut-off."
    if not who.scored:
        why = (
            "Ratings are shown, and not scored."
            if who.kind == "ratings" and not who.readings
            else "None of them is decided yet."
        )
        return f"{who.name} covers {count(len(who.cells), 'race')}. {why}"
    own = next(row for row in analysis.boards[ALL] if row.forecaster == who.name)
    text = (
        f"{who.name} scored {number(own.log_total)} bits over {count(own.races, 'race')}, "
        f"and its favourite won {brief(own.called)} of them."
    )
    if zeros := view.zeros.get(who.name):
        text += f" It gave the winner no chance in {series((race.name for race in zeros), 4)}."
    for subset in (each.name for each in view.election.subsets if not each.from_results):
        verdict = analysis.verdicts[subset]
        row = next((row for row in verdict.ranked if row.forecaster == who.name), None)
        if row and len(verdict.ranked) > 1 and not verdict.by_brier:
            joint = sum(other.rank == row.rank for other in verdict.ranked) > 1
            where = "" if subset == ALL else f" on “{subset}”"
            rank = f"{'joint ' * joint}{_ordinal(row.rank or 0)} of {len(verdict.ranked)}"
            return f"{text} It ranks {rank}{where}{' so far' * analysis.unsettled}."
    return text


def _ordinal(rank: int) -> str:
    suffix = "th" if 10 < rank % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(rank % 10, "th")
    return f"{rank}{suffix}"


def field(analysis: Analysis) -> str:
    """How the forecasters did against a coin flip."""
    coin = [row for row in analysis.skills if row.yardstick == COIN]
    if not coin:
        return "No forecast has been scored yet."
    beat = sum((row.bits_gained or 0) > 0 for row in coin)
    return f"{some_of(beat, len(coin), 'scored forecaster')} beat a coin flip on the log score."
