"""The scores on each region's races."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ballotscore.election import Election, Floats, Region, Subset
from ballotscore.overlap import shared_races
from ballotscore.scoring import pairs
from ballotscore.scoring.leaderboard import Placing, leaderboard, mean, optional, rankable
from ballotscore.scoring.scores import Scores, ranking
from ballotscore.scoring.verdict import leaders
from ballotscore.text.phrase import Phrase


class RegionScores(NamedTuple):
    region: Region
    races: list[int]
    decided: int
    shared: list[int]
    """The decided races on which `board` rests."""
    board: list[Placing]
    leaders: list[str]
    """Empty unless at least two are ranked."""
    defeats: list[pairs.Meeting]
    misses: dict[str, float]
    """By contender: the first candidate's wins minus those forecast, as a share of the races."""
    surprise: float | None
    """The mean over its races."""
    upset: int | None
    """The race with the greatest surprise."""

    @property
    def ranked_on(self) -> int:
        return len(self.shared)


def _first_errors(election: Election, scores: Scores) -> Floats:
    """The signed error, where a pick counts as one race for whom it names."""
    errors = scores["error"].copy()
    for row, covered, forecaster in zip(
        errors, election.covered, election.forecasters, strict=True
    ):
        for race, names in forecaster.picks.items():
            if (first := election.first) and election.decided[race] and not covered[race]:
                row[race] = (election.races[race].winner == first) - names.count(first) / len(names)
    return errors


def by_region(election: Election, scores: Scores, surprise: Floats) -> list[RegionScores]:
    errors = _first_errors(election, scores)
    members: dict[Region, list[int]] = defaultdict(list)
    for index, race in enumerate(election.races):
        if race.region:
            members[race.region].append(index)
    return [_score(election, scores, surprise, errors, *each) for each in members.items()]


def _score(
    election: Election,
    scores: Scores,
    surprise: Floats,
    errors: Floats,
    region: Region,
    indices: list[int],
) -> RegionScores:
    whole = np.zeros(len(election.races), dtype=bool)
    whole[indices] = True
    races = shared_races(election, election.entered, whole)
    if races is None:
        present = election.among(election.entered & whole & election.decided)
        common = whole & election.entered[present].all(axis=0)
        alone = (
            rankable(election, scores, whole).sum() < 2 <= rankable(election, scores, common).sum()
        )
        races = common if alone else whole
    board = [row for row in leaderboard(election, scores, races) if row.races]
    first = leaders(board, ranking(election))[0] if sum(bool(r.rank) for r in board) > 1 else []
    subset, own = Subset(region.name, Phrase("rule.all"), whole), surprise[indices]
    missed = zip(
        election.forecasters, mean(errors[:, indices], np.ones(len(indices))).tolist(), strict=True
    )
    return RegionScores(
        region=region,
        races=indices,
        decided=int(election.decided[indices].sum()),
        shared=np.flatnonzero(races & election.decided).tolist(),
        board=board,
        leaders=first,
        defeats=pairs.defeats(election, scores, subset, first),
        misses={each.name: error for each, error in missed if each.ranked and error == error},
        surprise=optional(mean(own, np.ones(len(own))).item()),
        upset=None if np.isnan(own).all() else indices[int(np.nanargmin(own))],
    )
