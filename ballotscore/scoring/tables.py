"""Every result as a polars table: what the API returns, the commands print and the site offers."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import date
from itertools import chain
from typing import Any, get_args, get_type_hints

import numpy as np
import polars as pl

from ballotscore.election import Election, Floats, Ints
from ballotscore.errors import UnknownTableError, listed, quoted, suggest
from ballotscore.scoring import (
    breakdowns,
    calibration,
    luck,
    pairs,
    picks,
    timeline,
    totals,
    votes,
    whole_map,
)
from ballotscore.scoring.analysis import THRESHOLDS, Analysis
from ballotscore.scoring.leaderboard import Placing, optional
from ballotscore.scoring.scores import NAMED
from ballotscore.scoring.track_record import Record, Rivalry, pooled_calibrations, rivalries
from ballotscore.scoring.yardsticks import Skill
from ballotscore.text.dates import as_written
from ballotscore.text.names import fold

_TYPES = {str: pl.String, int: pl.Int64, float: pl.Float64, bool: pl.Boolean, date: pl.Date}


def frame(rows: Iterable[Sequence[Any]], kind: type | None = None, **first: type) -> pl.DataFrame:
    """A table with the columns `first` and then the fields of `kind`, typed even when empty."""
    hints = first | (get_type_hints(kind) if kind else {})
    schema = {name: _TYPES[(*get_args(hint), hint)[0]] for name, hint in hints.items()}
    return pl.DataFrame(list(rows), schema=schema, orient="row")


def _boards(boards: dict[Any, list[Placing]], **key: type) -> pl.DataFrame:
    rows = (
        (name, row.forecaster, row.rank, row.races, *(row.scores[score] for score in NAMED))
        for name, board in boards.items()
        for row in board
    )
    columns = {**key, "forecaster": str, "rank": int, "races": int, **dict.fromkeys(NAMED, float)}
    return frame(rows, None, **columns)


def _candidates(election: Election, race: Ints, index: Ints) -> pl.Series:
    width = election.p.shape[2]
    ballots = [name for ballot in election.candidates for name in [*ballot, *[""] * width][:width]]
    return pl.Series(ballots).gather(race * width + index)


def race_scores(analysis: Analysis) -> pl.DataFrame:
    election = analysis.election
    race, forecaster = np.nonzero(election.picked.T)
    races = frame(
        ((r.id, r.name, r.winner, r.status, r.weight) for r in election.races),
        **{"race": str, "name": str, "winner": str, "status": str, "weight": float},
    )[race]
    scores = {name: values[forecaster, race] + 0.0 for name, values in analysis.scores.items()}
    table = races.hstack(pl.DataFrame(scores, nan_to_null=True))
    table = table.with_columns(forecaster=pl.Series(election.names).gather(forecaster))
    # Programs may count on the order of these, so any other score comes after them.
    first = ["race", "forecaster", "winner", "p_winner", "log", "brier", "error", "called"]
    first += ["name", "status", "weight"]
    return table.select(*first, pl.exclude(first))


def _published(election: Election) -> pl.Series:
    """By forecaster and race: the rating or cells that the config turned into chances."""
    texts: list[str | None] = []
    for forecaster in election.forecasters:
        own = list(forecaster.ratings)
        for change in forecaster.changes:
            if change.kind == "stands_for":
                own[change.race] = ", ".join(filter(None, [own[change.race], change.text]))
        texts += own
    return pl.Series(texts, dtype=pl.String)


def forecasts(analysis: Analysis) -> pl.DataFrame:
    election = analysis.election
    f, r, c = np.nonzero(election.covered[:, :, None] & election.on_ballot)
    everyone = election.forecasters
    cells = f * len(election.races) + r
    dated = pl.Series(np.array([each.dated for each in everyone], dtype=bool).ravel()[cells])
    issued = pl.Series(np.array([each.issued for each in everyone], dtype=np.int64).ravel()[cells])
    local = issued.set(~dated, None)
    written = {each: as_written(each, election.zone) for each in local.drop_nulls().unique()}
    origins = pl.Series([origin for each in everyone for origin in each.origins])
    return pl.DataFrame(
        {
            "forecaster": pl.Series(election.names).gather(f),
            "race": pl.Series([race.id for race in election.races]).gather(r),
            "candidate": _candidates(election, r, c),
            "issued_at": local.cast(pl.Datetime("us", "UTC")),
            "probability": election.p[f, r, c],
            "source": origins.gather(cells),
            "published": _published(election).gather(cells),
            "issued_local": local.replace_strict(written, return_dtype=pl.String),
        }
    )


def subsets(analysis: Analysis) -> pl.DataFrame:
    election = analysis.election
    rows = (
        (subset.name, election.races[race].id)
        for subset in election.subsets
        for race in np.flatnonzero(subset.races).tolist()
    )
    return frame(rows, subset=str, race=str)


def decomposed(fits: dict[str, calibration.Calibration]) -> pl.DataFrame:
    parts = dict.fromkeys(calibration.PARTS, float)
    rows = ((n, fit.forecasts, *(getattr(fit, part) for part in parts)) for n, fit in fits.items())
    return frame(rows, None, forecaster=str, forecasts=int, **parts)


def _curves(curves: Mapping[str, Sequence[Floats]], *columns: str) -> pl.DataFrame:
    rows = ((name, *point) for name, each in curves.items() for point in np.array(each).T.tolist())
    return frame(rows, None, forecaster=str, **dict.fromkeys(columns, float))


def reliability(analysis: Analysis) -> pl.DataFrame:
    curves = {name: (fit.levels, fit.fitted) for name, fit in analysis.calibrations.items()}
    return _curves(curves, "probability", "fitted")


def calibration_bins(analysis: Analysis) -> pl.DataFrame:
    rows = ((name, *row) for name, fit in analysis.calibrations.items() for row in fit.bins)
    return frame(rows, calibration.Bin, forecaster=str)


def robustness(analysis: Analysis) -> pl.DataFrame:
    rows = (
        (variant.kind, variant.choice, name, rank)
        for variant in analysis.variants
        for name, rank in zip(analysis.election.names, variant.ranks, strict=True)
    )
    return frame(rows, None, **{"change": str, "choice": str, "forecaster": str, "rank": int})


def pivotal_races(analysis: Analysis) -> pl.DataFrame:
    races = analysis.election.races
    rows = ((races[pivot.race].id, name) for pivot in analysis.pivots for name in pivot.leaders)
    return frame(rows, race=str, leader_without_it=str)


def challengers(analysis: Analysis) -> pl.DataFrame:
    races, names = analysis.suspense
    return frame(((name, len(races)) for name in names), forecaster=str, open_races=int)


def murphy(analysis: Analysis) -> pl.DataFrame:
    return _curves({n: (THRESHOLDS, y) for n, y in analysis.murphy.items()}, "threshold", "loss")


def yardstick_scores(analysis: Analysis) -> pl.DataFrame:
    boards = _boards(analysis.yardstick_boards, subset=str)
    return boards.drop("rank").rename({"forecaster": "yardstick"})


def forecast_history(analysis: Analysis) -> pl.DataFrame:
    election = analysis.election
    who, race, day, candidate, p = timeline.changes(election)
    return pl.DataFrame(
        {
            "forecaster": pl.Series(election.names).gather(who),
            "race": pl.Series([each.id for each in election.races]).gather(race),
            "day": pl.Series(election.days, dtype=pl.Date).gather(day),
            "candidate": _candidates(election, race, candidate),
            "probability": p,
        }
    )


def total_distribution(analysis: Analysis) -> pl.DataFrame:
    rows = (
        (forecaster.name, *bar)
        for forecaster in analysis.election.forecasters
        if forecaster.draws and (found := whole_map.totals(analysis.election, forecaster.draws))
        for bar in whole_map.histogram(found[0], bars=10_000)
    )
    return frame(rows, forecaster=str, total=float, below=float, share=float).drop("below")


def races(analysis: Analysis) -> pl.DataFrame:
    rows = (
        (r.id, r.name, r.office, r.region and r.region.name, r.winner, r.status, optional(chance))
        for r, chance in zip(analysis.election.races, analysis.surprise.tolist(), strict=True)
    )
    texts = dict.fromkeys(["race", "name", "office", "region", "winner", "status"], str)
    return frame(rows, None, **texts, surprise=float)


def pick_rows(analysis: Analysis) -> pl.DataFrame:
    races = analysis.election.races
    rows = (
        (each.name, races[race].id, name, 1 / len(names), races[race].winner, each.origins[race])
        for each in analysis.election.forecasters
        for race, names in each.picks.items()
        for name in names
    )
    return frame(rows, forecaster=str, race=str, pick=str, part=float, winner=str, source=str)


def missed_races(analysis: Analysis) -> pl.DataFrame:
    races = map(analysis.election.races.__getitem__, analysis.missed)
    return frame(
        ((race.id, race.name, race.winner) for race in races), race=str, name=str, winner=str
    )


def total_errors(analysis: Analysis) -> pl.DataFrame:
    each = (totals.party_errors(analysis.election, rows)[0] for rows in analysis.total_scores)
    return frame(chain(*each), totals.TotalError)


TABLES: dict[str, Callable[[Analysis], pl.DataFrame]] = {
    "scores": lambda a: _boards(a.boards, subset=str),
    "weighted_scores": lambda a: _boards(a.weighted_boards, subset=str),
    "race_scores": race_scores,
    "forecasts": forecasts,
    "subsets": subsets,
    "compare": lambda a: frame(a.every_gap, luck.Gap),
    "races": races,
    "region_scores": lambda a: _boards({r.region.name: r.board for r in a.regions}, region=str),
    "head_to_head": lambda a: frame(chain(*a.meetings_of(None).values()), pairs.Meeting),
    "upsets": lambda a: frame(a.upsets, picks.Upsets),
    "picks": pick_rows,
    "calls": lambda a: frame(a.calls, picks.Call),
    "pick_outcomes": lambda a: frame(a.pairings, picks.Pairing),
    "seats_picked": lambda a: frame(a.seats, picks.Seats),
    "missed_races": missed_races,
    "total_scores": lambda a: frame(chain(*a.total_scores), totals.TotalScore),
    "total_errors": total_errors,
    "decomposition": lambda a: decomposed(a.calibrations),
    "reliability": reliability,
    "calibration_band": lambda a: _curves(a.bands, "probability", "low", "high"),
    "calibration_bins": calibration_bins,
    "robustness": robustness,
    "pivotal_races": pivotal_races,
    "challengers": challengers,
    "murphy": murphy,
    "yardstick_scores": yardstick_scores,
    "skill": lambda a: frame(a.skills, Skill),
    "daily_scores": lambda a: frame(a.campaign.daily, timeline.Daily),
    "horizon_scores": lambda a: _boards(a.horizon_boards, days_before=int),
    "window_scores": lambda a: frame(a.campaign.window, timeline.Averaged),
    "forecast_history": forecast_history,
    "map_scores": lambda a: frame(a.maps, whole_map.MapScore),
    "total_distribution": total_distribution,
    "vote_scores": lambda a: frame(a.vote_scores[0], votes.VoteSummary),
    "vote_errors": lambda a: frame(a.vote_scores[1], votes.VoteError),
    "party_bias": lambda a: frame(a.party_biases, breakdowns.PartyBias),
    "ratings": lambda a: frame(a.ratings, breakdowns.RatingRecord),
}
_SHOWN: dict[str, Callable[[Analysis], pl.DataFrame]] = {
    "compare": lambda a: frame(a.gaps.values(), luck.Gap),
    "head_to_head": lambda a: frame(chain(*a.meetings.values()), pairs.Meeting),
}
"""The site's downloads of these hold only the pairs that it compared."""


def check_name(name: str, names: Collection[str]) -> None:
    if name not in names:
        hint = f"{suggest(name, names)}The tables are {listed(names, len(names))}."
        raise UnknownTableError(f"There is no table {quoted(name)}. {hint}")


def table(analysis: Analysis, name: str, *, download: bool = False) -> pl.DataFrame:
    check_name(name, TABLES)
    made = (TABLES | _SHOWN if download else TABLES)[name](analysis)
    return _headed(made, analysis.election)


def comparisons(election: Election, forecaster: str) -> pl.DataFrame:
    """The rows of `compare` that hold this forecaster, without working out the others."""
    own = [index for name, index in election.index.items() if fold(name) == fold(forecaster)]
    gaps = luck.gaps_of(election, luck.every_pair(election, own))
    return _headed(frame(gaps, luck.Gap), election)


def _headed(made: pl.DataFrame, election: Election) -> pl.DataFrame:
    names = pl.Series("election", [election.name]).new_from_index(0, made.height)
    return made.insert_column(0, names)


ACROSS: dict[str, Callable[[list[Record]], pl.DataFrame]] = {
    "track_record": lambda records: frame(rivalries(records), Rivalry),
    "pooled_calibration": lambda records: decomposed(pooled_calibrations(records)),
}
"""The tables that span elections."""
