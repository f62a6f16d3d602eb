"""Everything that can be said about one election, each part computed when first asked for."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from ballotscore import field
from ballotscore.election import ALL, Bools, Election, Floats, Subset
from ballotscore.overlap import shared_races
from ballotscore.scoring import (
    breakdowns,
    calibration,
    luck,
    pairs,
    picks,
    regions,
    robustness,
    swing,
    timeline,
    totals,
    verdict,
    votes,
    whole_map,
    yardsticks,
)
from ballotscore.scoring.leaderboard import (
    Placing,
    leaderboard,
    leading_subset,
    office_subsets,
    rankable,
)
from ballotscore.scoring.scores import CALLED, LOG, Scores, ranking, score_picks, score_races

THRESHOLDS = np.arange(1, 100, 2) / 100


class Analysis:
    def __init__(self, election: Election, gaps: Callable[[], list[luck.Gap]] | None = None):
        """`gaps` gives the result of `shown_gaps`, if that is being worked out elsewhere."""
        self.election, self._gaps = election, gaps or self._simulate
        self.scores = score_races(election, election.p, election.floor, score_picks(election))
        self.ranking, self.subsets = ranking(election), {s.name: s for s in election.subsets}
        self.lead: Subset = leading_subset(election, self.scores)
        offices = office_subsets(election)
        self.offices = [s for s in offices if election.entered[:, s.races].any()]
        self.picked_offices = [
            s
            for s in offices
            if election.picked[:, s.races].any() and not election.entered[:, s.races].any()
        ]
        """Those in which nobody gave the chances that ranks go by."""
        self.by_office = len(self.offices + self.picked_offices) > 1 and not election.headline
        self.headlines = self.offices if self.by_office and self.offices else [self.lead]
        """The boards on which the election's finding rests."""
        self.unsettled = any(r.status in ("undecided", "provisional") for r in election.races)
        self._defeats: dict[str, list[pairs.Meeting]] = {}
        self.correlation = swing.LEADING if election.first else 0.0

    def decided_in(self, subset: Subset) -> int:
        return int((subset.races & self.election.decided).sum())

    def _boards(self, *, weighted: bool) -> dict[str, list[Placing]]:
        board = partial(leaderboard, self.election, self.scores, weighted=weighted)
        return {subset.name: board(subset.races) for subset in self.election.subsets}

    @cached_property
    def boards(self) -> dict[str, list[Placing]]:
        return self._boards(weighted=False)

    @cached_property
    def weighted_boards(self) -> dict[str, list[Placing]]:
        return {} if self.election.weights is None else self._boards(weighted=True)

    @cached_property
    def order(self) -> dict[str, int]:
        """Each forecaster's place in line: the best on the boards of the finding come first."""
        boards = (self.boards[subset.name] for subset in self.headlines)
        placed = (row.forecaster for rows in zip(*boards, strict=True) for row in rows)
        return {name: n for n, name in enumerate(dict.fromkeys([*placed, *self.election.names]))}

    def foremost(self, names: Iterable[str]) -> list[str]:
        """All of these if they are few, and otherwise the first in line."""
        if len(given := list(names)) <= field.SMALL:
            return given
        return sorted(given, key=self.order.__getitem__)[: field.FOREMOST]

    @cached_property
    def front(self) -> set[int] | None:
        """In a large field, the site shows only the pairs that hold one of these."""
        if self.election.picked.any(axis=1).sum() <= field.SMALL:
            return None
        boards = (self.boards[subset.name] for subset in (*self.headlines, *self.offices))
        names = (self._leader(board) or board[0].forecaster for board in boards)
        return {self.election.index[name] for name in names}

    def _leader(self, board: list[Placing]) -> str | None:
        return next(iter(verdict.leaders(board, self.ranking)[0]), None)

    @cached_property
    def tests_every_pair(self) -> bool:
        pairs = math.comb(len(luck.forecasters(self.election)), 2)
        return self.front is None and pairs * len(self.subsets) <= field.COMPARISONS

    @cached_property
    def gaps(self) -> verdict.Gaps:
        """What the site shows of luck."""
        return verdict.index_gaps(self._gaps())

    @cached_property
    def every_gap(self) -> list[luck.Gap]:
        if self.tests_every_pair:
            return list(self.gaps.values())
        return luck.gaps_of(self.election, luck.every_pair(self.election))

    def _simulate(self) -> list[luck.Gap]:
        """Short of every pair: those shown on all races, and each leader against its rivals."""
        election, index = self.election, self.election.index
        if self.tests_every_pair:
            return luck.gaps_of(election, luck.every_pair(election))
        shown = dict.fromkeys(field.pairs(luck.forecasters(election), self.front), (0,))
        duels: dict[tuple[int, int], list[int]] = defaultdict(list)
        for number, board in enumerate(self.boards.values()):
            for names in verdict.tested(board, self.ranking):
                a, b = sorted(index[name] for name in names)
                duels[a, b] += [] if number == 0 and (a, b) in shown else [number]
        infinite = np.isinf(self.scores["log"]).any()
        metrics = luck.METRICS if infinite else [self.ranking.name]
        duels = {pair: subsets for pair, subsets in duels.items() if subsets}
        rows = luck.gaps_of(election, duels, metrics, [self.correlation])
        return luck.in_order(election, luck.gaps_of(election, shown) + rows)

    @cached_property
    def verdicts(self) -> dict[str, verdict.Verdict]:
        judge = partial(
            verdict.judge, gaps=self.gaps, correlation=self.correlation, by=self.ranking
        )
        return {name: judge(name, board) for name, board in self.boards.items()}

    @property
    def finding(self) -> verdict.Verdict:
        return self.verdicts[self.lead.name]

    def defeats(self, subset: Subset) -> list[pairs.Meeting]:
        """Who beat a leader of this board, on all that the two of them forecast."""
        if subset.name not in self._defeats:
            whole, leaders = self.subsets[subset.whole], self.verdicts[subset.name].leaders
            self._defeats[subset.name] = pairs.defeats(self.election, self.scores, whole, leaders)
        return self._defeats[subset.name]

    @cached_property
    def main_subsets(self) -> list[Subset]:
        """Those behind the findings, and all races, each before any races were dropped."""
        names = [*(s.whole for s in (*self.headlines, *self.offices)), ALL]
        return [self.subsets[name] for name in dict.fromkeys(names)]

    @cached_property
    def meetings(self) -> dict[str, list[pairs.Meeting]]:
        """What the site shows of them."""
        return self.meetings_of(self.front)

    def meetings_of(self, front: set[int] | None) -> dict[str, list[pairs.Meeting]]:
        meet = partial(pairs.meetings, self.election, self.scores, front=front)
        return {subset.name: meet(subset) for subset in self.main_subsets}

    @cached_property
    def upsets(self) -> list[picks.Upsets]:
        return picks.upsets(self.election, [s for s in self.election.subsets if not s.part_of])

    @cached_property
    def favourites(self) -> list[picks.Picks]:
        return picks.favourites(self.election)

    @cached_property
    def calls(self) -> list[picks.Call]:
        election = self.election
        if not election.has_picks:
            return []
        whole = election.rank_by == "called" and self.lead.whole == ALL
        return picks.calls(
            election, self.scores, self.lead.races if whole else picks.common_races(election)
        )

    def calls_in(self, subset: Subset) -> tuple[verdict.Verdict, list[pairs.Meeting]]:
        """The subset ranked by races called, and who beat its leaders where they met."""
        election = replace(self.election, rank_by="called")
        races = shared_races(election, election.picked, subset.races)
        board = leaderboard(election, self.scores, subset.races if races is None else races)
        found = verdict.judge(subset.name, board, {}, 0, CALLED)
        return found, pairs.defeats(election, self.scores, subset, found.leaders)

    @cached_property
    def pairings(self) -> list[picks.Pairing]:
        return picks.pairings(self.election, self.favourites) if self.election.has_picks else []

    @cached_property
    def parties(self) -> list[str]:
        return picks.parties(self.election, self.pairings)

    @cached_property
    def seats(self) -> list[picks.Seats]:
        return picks.seats(self.election, self.pairings)

    @cached_property
    def missed(self) -> list[int]:
        return picks.missed_by_all(self.election, self.scores) if self.election.has_picks else []

    @cached_property
    def total_scores(self) -> list[list[totals.TotalScore]]:
        """For each of the election's totals."""
        return [totals.total_scores(self.election, total) for total in self.election.totals]

    @cached_property
    def surprise(self) -> Floats:
        return breakdowns.surprise(self.election, self.scores)

    @cached_property
    def regions(self) -> list[regions.RegionScores]:
        return regions.by_region(self.election, self.scores, self.surprise)

    @cached_property
    def floored(self) -> Bools:
        return self.scores["p_winner"] < (self.election.floor or 0)

    @cached_property
    def margins(self) -> Floats:
        return breakdowns.margins(self.election, self.scores)

    @cached_property
    def best(self) -> Bools:
        return breakdowns.best_in_race(self.election, self.scores)

    @cached_property
    def calibrations(self) -> dict[str, calibration.Calibration]:
        election = self.election
        return {
            name: calibration.calibrate(*calibration.points(election, index, election.decided))
            for index, name in enumerate(election.names)
            if election.scored[index].any()
        }

    @cached_property
    def bands(self) -> dict[str, calibration.Band]:
        election = self.election
        names = self.calibrations if election.first else ()
        return {name: calibration.band(election, election.index[name]) for name in names}

    @cached_property
    def murphy(self) -> dict[str, Floats]:
        """For those ranked on the leading subset, the mean loss at each of THRESHOLDS."""
        election, races = self.election, self.lead.races
        ranked = np.flatnonzero(rankable(election, self.scores, races, LOG)).tolist()
        points = {election.names[f]: calibration.points(election, f, races) for f in ranked}
        return {name: calibration.murphy(p, y, THRESHOLDS) for name, (p, y) in points.items()}

    @cached_property
    def earlier(self) -> dict[int, Scores]:
        return timeline.horizons(self.election)

    @cached_property
    def horizon_boards(self) -> dict[int, list[Placing]]:
        return {
            days: rows
            for days, scores in self.earlier.items()
            if (rows := [r for r in leaderboard(self.election, scores, self.lead.races) if r.races])
        }

    @cached_property
    def campaign(self) -> timeline.Timeline:
        return timeline.timeline(self.election, self.lead.races)

    @cached_property
    def variants(self) -> list[robustness.Variant]:
        return robustness.variants(self.election, self.scores, self.lead, self.earlier)

    @cached_property
    def pivots(self) -> list[robustness.Pivot]:
        return robustness.pivots(self.election, self.scores, self.lead)

    @cached_property
    def suspense(self) -> robustness.Suspense:
        return self.suspense_in(self.lead)

    def suspense_in(self, subset: Subset) -> robustness.Suspense:
        if not (leaders := self.verdicts[subset.name].leaders):
            return robustness.Suspense([], [])
        races, names = robustness.suspense(self.election, self.scores, subset, leaders[0])
        return robustness.Suspense(races, [name for name in names if name not in leaders])

    @cached_property
    def yardstick_boards(self) -> dict[str, list[Placing]]:
        rows = partial(yardsticks.yardstick_rows, self._yardstick_scores)
        return {subset.name: rows(subset.races) for subset in self.election.subsets}

    @cached_property
    def skills(self) -> list[yardsticks.Skill]:
        return yardsticks.skills(self.election, self.scores, self._yardstick_scores)

    @cached_property
    def _yardstick_scores(self) -> dict[str, Scores]:
        return yardsticks.yardstick_scores(self.election)

    @cached_property
    def maps(self) -> list[whole_map.MapScore]:
        return whole_map.map_scores(self.election, self.scores)

    @cached_property
    def vote_scores(self) -> tuple[list[votes.VoteSummary], list[votes.VoteError]]:
        return votes.vote_errors(self.election)

    @cached_property
    def party_biases(self) -> list[breakdowns.PartyBias]:
        return breakdowns.party_biases(self.election)

    @cached_property
    def ratings(self) -> list[breakdowns.RatingRecord]:
        return breakdowns.rating_records(self.election)


def shown_gaps(election: Election) -> list[luck.Gap]:
    return list(Analysis(election).gaps.values())
