"""Forecasters across elections. The evidence is election days: one day's races miss together."""

import math
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple, TypedDict

import numpy as np

from ballotscore import field
from ballotscore.election import SHARED, Floats, Ints
from ballotscore.overlap import ENOUGH
from ballotscore.scoring import calibration
from ballotscore.scoring.analysis import Analysis
from ballotscore.scoring.leaderboard import TIE, Placing
from ballotscore.text.names import fold


class Appearance(TypedDict):
    subset: str
    rank: int | None
    ranked: int
    races: int
    scores: dict[str, float | None]
    contender: bool
    scored: list[int]
    """Its races, by their index in the record. `log` and `brier` run over them."""
    log: list[float]
    brier: list[float]
    picked: list[int]
    called: list[float]
    """These two are empty unless the election has picks."""
    points: list[int]
    """The race of each probability that is checked for calibration."""
    p: list[float]
    y: list[float]


class Record(TypedDict):
    """What one election adds to the track records. Plain data, so that it can be cached."""

    date: str
    pooled: bool
    forecasters: dict[str, Appearance]
    unsettled: bool
    title: str
    races: list[str]
    offices: list[str]
    winners: list[str]
    first_won: list[bool]


class Rivalry(NamedTuple):
    a: str
    b: str
    election_days: int
    elections: int
    races: int
    a_ahead: int
    b_ahead: int
    brier_gap: float | None
    """a − b, as the mean over the election days on which both gave chances."""


class Career(NamedTuple):
    days: int
    contests: int
    """The elections in which it was ranked against someone."""
    firsts: int
    unsettled: bool
    repeated: bool
    partial: list[tuple[str, int, int]]
    """For each first place on under four fifths of an election: its title, the races, and all."""


class _Day(NamedTuple):
    """One pair on one election day, with the first one's totals minus the second's."""

    elections: int = 0
    races: int = 0
    log: float = 0
    brier: float = 0
    chances: int = 0
    """The races in which both gave chances. With none, the day goes by `called`."""
    called: float = 0


def _appearance(analysis: Analysis, subset: str, row: Placing, ranked: int) -> Appearance:
    election = analysis.election
    index = election.index[row.forecaster]
    p, y = calibration.points(election, index, election.decided)
    scored = election.scored[index]
    picked = election.picked[index] & election.decided & election.has_picks
    return Appearance(
        subset=subset,
        rank=row.rank,
        ranked=ranked,
        races=row.races,
        scores=row.scores,
        contender=election.forecasters[index].ranked,
        scored=np.flatnonzero(scored).tolist(),
        log=analysis.scores["log"][index, scored].tolist(),
        brier=analysis.scores["brier"][index, scored].tolist(),
        picked=np.flatnonzero(picked).tolist(),
        called=analysis.scores["called"][index, picked].tolist(),
        points=np.nonzero(calibration.events(election, scored))[0].tolist(),
        p=p.tolist(),
        y=y.tolist(),
    )


def record(analysis: Analysis) -> Record:
    election = analysis.election
    everything, lead = election.subsets[0].name, analysis.lead.name
    # Each is shown where it is ranked, for choice on the leading subset, or else on all its races.
    shown = {row.forecaster: (everything, row) for row in analysis.boards[everything] if row.races}
    for name in (SHARED, *(subset.name for subset in analysis.offices[::-1]), lead):
        shown |= {row.forecaster: (name, row) for row in analysis.boards.get(name, ()) if row.rank}
    sizes = {name: sum(bool(row.rank) for row in board) for name, board in analysis.boards.items()}
    appearances = {
        name: _appearance(analysis, subset, row, sizes[subset])
        for name, (subset, row) in sorted(shown.items())
    }
    return Record(
        date=election.date.isoformat(),
        pooled=not election.two_way,
        forecasters=appearances,
        unsettled=analysis.unsettled,
        title=election.title,
        races=[fold(race.id.removesuffix(f" {race.office}")) for race in election.races],
        offices=[fold(race.office or "") for race in election.races],
        winners=[fold(race.winner or "") for race in election.races],
        first_won=(election.winner == 0).tolist(),
    )


def spellings(records: list[Record]) -> dict[str, str]:
    """One spelling for each forecaster, by folded name: that of their latest election."""
    ordered = sorted(records, key=lambda each: each["date"])
    return {fold(name): name for each in ordered for name in each["forecasters"]}


def _rivalry(a: str, b: str, days: list[_Day]) -> Rivalry:
    """With whoever was ahead on more days as a."""
    leads = [
        day.called if not day.chances else day.log if math.isfinite(day.log) else -day.brier
        for day in days
    ]
    won, lost = sum(lead > TIE for lead in leads), sum(lead < -TIE for lead in leads)
    gaps = [day.brier / day.chances * (-1 if lost > won else 1) for day in days if day.chances]
    gap = sum(gaps) / len(gaps) if gaps else None
    if lost > won:
        a, b, won, lost = b, a, lost, won
    elections, races = sum(day.elections for day in days), sum(day.races for day in days)
    return Rivalry(a, b, len(days), elections, races, won, lost, gap)


def editions(records: list[Record]) -> list[list[Record]]:
    """For each election, the configs that score it, from the one with most forecasts down."""
    groups: list[list[Record]] = []
    for each in _ordered(records):
        if same := next((group for group in groups if _twins(group[0], each)), None):
            same.append(each)
        else:
            groups.append([each])
    return groups


def careers(groups: list[list[Record]]) -> dict[str, Career]:
    """By folded name."""
    found: dict[str, dict[int, list[tuple[Record, Appearance]]]] = defaultdict(dict)
    for number, group in enumerate(groups):
        for each in group:
            for name, row in each["forecasters"].items():
                found[fold(name)].setdefault(number, []).append((each, row))
    return {key: _career(list(own.values())) for key, own in found.items()}


def _career(found: list[list[tuple[Record, Appearance]]]) -> Career:
    ranked = [[(r, row) for r, row in own if row["rank"] and row["ranked"] > 1] for own in found]
    contests = [own[0] for own in ranked if own]
    return Career(
        days=len({own[0][0]["date"] for own in found}),
        contests=len(contests),
        firsts=sum(row["rank"] == 1 for _, row in contests),
        unsettled=any(each["unsettled"] for each, _ in contests),
        repeated=any(own[1:] for own in ranked),
        partial=[
            (each["title"], row["races"], whole)
            for each, row in contests
            if row["rank"] == 1
            and row["races"] < ENOUGH * (whole := sum(map(bool, each["winners"])))
        ],
    )


def _twins(a: Record, b: Record) -> dict[int, int]:
    """The races of `b` that are races of `a` too, if two configs score one election.

    A Senate election may share its day, states and winning parties with a presidential one. So
    the title or the whole list of races must agree too, or else a forecaster's chances.
    """
    if a["date"] != b["date"]:
        return {}
    indices = defaultdict(list)
    for index, race in enumerate(a["races"]):
        indices[race].append(index)
    pairs = {
        own: other
        for own, (race, office) in enumerate(zip(b["races"], b["offices"], strict=True))
        for other in indices[race]
        if not (office and a["offices"][other]) or office == a["offices"][other]
    }
    decided = [(j, i) for j, i in pairs.items() if a["winners"][i] and b["winners"][j]]
    names = set(a["winners"])
    agree = sum(
        a["winners"][i] == b["winners"][j]
        or (a["first_won"][i] == b["first_won"][j] and b["winners"][j] not in names)
        for j, i in decided
    )
    if len(decided) - agree > max(len(decided) / 20, len(decided) > 2):  # as by an override
        return {}
    if fold(a["title"]) == fold(b["title"]) or len(a["races"]) == len(b["races"]) == len(pairs) > 9:
        return pairs
    theirs = {fold(name): each for name, each in a["forecasters"].items()}
    gaps = [
        abs(2**log - 2 ** logs[pairs[race]])
        for name, each in b["forecasters"].items()
        if (other := theirs.get(fold(name)))
        for logs in [dict(zip(other["scored"], other["log"], strict=True))]
        for race, log in zip(each["scored"], each["log"], strict=True)
        if pairs.get(race) in logs
    ]
    return pairs if gaps and np.mean(gaps) < 0.02 else {}


def _race_numbers(records: list[Record]) -> list[Ints]:
    """A number for each race of each record, which two configs of one election share."""
    numbers: list[Ints] = []
    start = 0
    for index, each in enumerate(records):
        own = np.arange(start, start := start + len(each["races"]))
        for other in reversed(range(index)):
            twins = _twins(records[other], each)
            own[list(twins)] = numbers[other][list(twins.values())]
        numbers.append(own)
    return numbers


def _ordered(records: list[Record]) -> list[Record]:
    """Of two configs of one election, the one with more forecasts counts first."""

    def size(record: Record) -> int:
        return sum(len(each["picked"] or each["scored"]) for each in record["forecasters"].values())

    return sorted(records, key=lambda each: (each["date"], -size(each)))


def foremost(records: list[Record]) -> list[str] | None:
    """If any field is large, those who were ranked most often, and then highest, by folded name."""
    if all(len(each["forecasters"]) <= field.SMALL for each in records):
        return None
    ranks: dict[str, list[int]] = defaultdict(list)
    for each in records:
        for name, row in each["forecasters"].items():
            ranks[fold(name)] += [row["rank"]] if row["rank"] else []
    return sorted(ranks, key=lambda key: (-len(ranks[key]), sum(ranks[key]), key))[: field.FOREMOST]


def rivalries(records: list[Record], front: Collection[str] | None = None) -> list[Rivalry]:
    """Each pair where they met, once a race. A day with a −∞ goes by Brier score."""
    names, records = spellings(records), _ordered(records)
    pairs: dict[tuple[str, str], dict[str, _Day]] = defaultdict(dict)
    counted: dict[tuple[str, str], list[Ints]] = defaultdict(list)
    for each, numbers in zip(records, _race_numbers(records), strict=True):
        scores = {}
        for name, one in each["forecasters"].items():
            if one["contender"]:
                scores[fold(name)] = np.full((3, len(numbers)), np.nan)
                scores[fold(name)][:2, one["scored"]] = one["log"], one["brier"]
                scores[fold(name)][2, one["picked"]] = one["called"]
        for a, b in field.pairs(sorted(scores), front):
            _, chances, picks = ~np.isnan(np.abs(scores[a]) + np.abs(scores[b]))
            shared = chances if chances.any() else picks
            again = np.zeros_like(shared)
            if day := pairs[a, b].get(each["date"]):
                again = np.isin(numbers, np.concatenate(counted[a, b]))
            if (shared := shared & ~again).any():
                day = day or _Day()
                counted[a, b].append(numbers[shared])
                ours, theirs = (
                    np.nansum(scores[key][:, shared], axis=1).tolist() for key in (a, b)
                )
                both = int((shared & chances).sum())
                pairs[a, b][each["date"]] = _Day(
                    day.elections + (not again.any()),
                    day.races + int(shared.sum()),
                    day.log + (ours[0] - theirs[0] if both else 0),
                    day.brier + (ours[1] - theirs[1] if both else 0),
                    day.chances + both,
                    day.called + ours[2] - theirs[2],
                )
    rows = [_rivalry(names[a], names[b], list(m.values())) for (a, b), m in pairs.items() if m]
    return sorted(rows, key=lambda row: (-row.election_days, -row.races, fold(row.a), fold(row.b)))


def pooled_calibrations(records: list[Record]) -> dict[str, calibration.Calibration]:
    names, records = spellings(records), _ordered(records)
    points: dict[str, Floats] = {key: np.zeros((3, 0)) for key in sorted(names)}
    for each, numbers in zip(records, _race_numbers(records), strict=True):
        for name, one in each["forecasters"].items():
            own = np.array([one["p"], one["y"], numbers[one["points"]]])
            earlier = points[fold(name)]
            points[fold(name)] = np.hstack([earlier, own[:, ~np.isin(own[2], earlier[2])]])
    return {names[key]: calibration.calibrate(p, y) for key, (p, y, _) in points.items() if len(p)}
