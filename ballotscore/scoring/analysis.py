"""Everything that can be said about one election, each part computed when first asked for."""

from collections.abc import Callable
from functools import cached_property, partial

import numpy as np

from ballotscore.election import Bools, Election, Floats, Subset
from ballotscore.scoring import (
    breakdowns,
    calibration,
    luck,
    robustness,
    swing,
    timeline,
    verdict,
    votes,
    whole_map,
    yardsticks,
)
from ballotscore.scoring.leaderboard import Placing, leaderboard, leading_subset, rankable
from ballotscore.scoring.scores import Scores, score_races

THRESHOLDS = np.arange(1, 100, 2) / 100


class Analysis:
    def __init__(self, election: Election, gaps: Callable[[], list[luck.Gap]] | None = None):
        """`gaps` gives the result of `luck.gaps_of`, if that is being worked out elsewhere."""
        self.election, self._gaps = election, gaps or partial(luck.gaps_of, election)
        self.scores = score_races(election, election.p, election.floor)
        self.lead: Subset = leading_subset(election, self.scores)
        self.unsettled = any(r.status in ("undecided", "provisional") for r in election.races)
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
    def gaps(self) -> verdict.Gaps:
        return verdict.index_gaps(self._gaps())

    @cached_property
    def verdicts(self) -> dict[str, verdict.Verdict]:
        judge = partial(verdict.judge, gaps=self.gaps, correlation=self.correlation)
        return {name: judge(name, board) for name, board in self.boards.items()}

    @property
    def finding(self) -> verdict.Verdict:
        return self.verdicts[self.lead.name]

    @cached_property
    def floored(self) -> Bools:
        return self.scores["p_winner"] < (self.election.floor or 0)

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
        return {name: calibration.band(election, election.names.index(name)) for name in names}

    @cached_property
    def murphy(self) -> dict[str, Floats]:
        """For those ranked on the leading subset, the mean loss at each of THRESHOLDS."""
        election, races = self.election, self.lead.races
        field = np.flatnonzero(rankable(election, self.scores, races)).tolist()
        points = {election.names[f]: calibration.points(election, f, races) for f in field}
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
        if not (leaders := self.finding.leaders):
            return robustness.Suspense([], [])
        races, names = robustness.suspense(self.election, self.scores, self.lead, leaders[0])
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
