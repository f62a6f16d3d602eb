"""From a source's numbers to probabilities that sum to 1, by the rules in docs/methods.md."""

from dataclasses import dataclass

import numpy as np

from ballotscore.election import Bools, Floats, Ints, Race
from ballotscore.errors import SEVERAL_SEATS, Problem, Problems, quoted
from ballotscore.selection.markets import REAL_SUMS
from ballotscore.selection.snapshots import Snapshots, starts
from ballotscore.sources.candidates import Candidates
from ballotscore.text.phrase import Phrase

TOLERANCE = 0.03
_SLACK = 1e-9


@dataclass(frozen=True)
class Normalized:
    snapshots: Snapshots
    p: Floats
    sums: Floats
    usable: Bools
    named: Bools
    """Those on the ballot to which each forecast gives a number."""


def normalize(
    snapshots: Snapshots,
    races: list[Race],
    ballots: list[list[str]],
    width: int,
    candidates: Candidates,
    problems: Problems,
) -> Normalized:
    source, spec = snapshots.source, snapshots.source.entry.spec
    indices = _ballot_indices(snapshots, ballots)
    count = len(snapshots.race)
    # Stored by column: summing along a row as short as a ballot is otherwise slow.
    p, given = np.zeros((width, count)).T, np.zeros((width, count), dtype=bool).T
    every, owners = np.arange(count), indices.take(snapshots.race, axis=0)
    for values, index in zip(snapshots.values.T, owners.T, strict=True):
        present = ~np.isnan(values)
        p[every, index] += np.where(present, values, 0)
        given[every, index] |= present
    sums, named = p.sum(axis=1), given.sum(axis=1)
    short = sums < 1 - TOLERANCE - _SLACK

    # Who gets the remainder: the rival of a lone candidate out of two, or else `rest`.
    heir = np.full(count, -1)
    if spec.rest:
        rest = candidates.resolve(spec.rest)
        heir = np.array([b.index(rest) if rest in b else -1 for b in ballots])[snapshots.race]
        heir[given[every, heir]] = -1
    elif len(candidates.listed) == 2:
        one_sided = (named == 1) & (given[:, 0] | given[:, 1])
        heir[one_sided] = given[one_sided, 0]
    heir[(snapshots.empty & (owners != heir[:, None])).any(axis=1)] = -1  # it may be theirs
    heirs = np.flatnonzero((heir >= 0) & (named > 0) & (sums < 1))
    p[heirs, heir[heirs]] = 1 - sums[heirs]
    sums[heirs], short[heirs], given[heirs, heir[heirs]] = 1, False, True

    # An empty cell is never a zero: if the others do not make a whole, there is no forecast.
    missing = (named == 0) | (snapshots.empty.any(axis=1) & short)
    market = spec.kind == "market"
    alone = short & (named == 1) & ~missing
    low, high = REAL_SUMS if market else (1 - TOLERANCE, 1 + TOLERANCE)
    off = ((sums < low - _SLACK) | (sums > high + _SLACK)) & (not spec.normalize)
    wrong = ~missing & (alone | (sums == 0) | off)
    # A market's contracts open one by one, so only its last prices must make a whole.
    opening = wrong & market & ~np.roll(starts(snapshots.race), -1)
    wrong &= ~opening

    def explain(index: int) -> Problem:
        rows = np.unique(snapshots.rows[index][snapshots.rows[index] >= 0])
        race = races[snapshots.race[index]]
        message = f"the probabilities for {quoted(race.id)} sum to {sums[index]:.6g}"
        message += f" ({source.table.places(rows.tolist())})." if len(rows) > 1 else "."
        if alone[index]:
            remedy = "Say who gets the remainder: list exactly two `candidates`, or set `rest`."
        elif round(sums[index]) > 1 and abs(sums[index] - round(sums[index])) <= TOLERANCE:
            remedy = (
                "That looks like several races or models under one name. Add the column that "
                "tells them apart to `columns.race`, or keep one with `where`." + SEVERAL_SEATS
            )
        elif market:
            remedy = (
                f"A market's prices sum to between {low} and {high}. Check the columns and the "
                "`unit`. If a candidate has no contract, name them as `rest`. To divide by the "
                "sum anyway, set `normalize: true`."
            )
        else:
            remedy = (
                "Check the columns and the `unit`. If someone is left out, name them as `rest`. "
                "To divide by the sum, set `normalize: true`, or `kind: market` for prices."
            )
        return Problem(source.table.place(rows[0]), message, remedy)

    problems.add_many(map(explain, np.flatnonzero(wrong).tolist()), int(wrong.sum()))
    if missing.any() and (spec.kind != "ratings" or spec.ratings):
        first = source.table.place(snapshots.rows[missing].max(axis=1).min(), public=True)
        values = {"forecasts": int(missing.sum()), "origin": first}
        source.account.remarks.append(
            Phrase("remark.no_price" if spec.columns.bid else "remark.empty", values)
        )
    if opening.any():
        source.account.remarks.append(Phrase("remark.no_whole", {"times": int(opening.sum())}))
    np.divide(p, sums[:, None], out=p, where=sums[:, None] > 0)
    return Normalized(snapshots, p, sums, ~missing & ~wrong & ~opening, given)


def _ballot_indices(snapshots: Snapshots, ballots: list[list[str]]) -> Ints:
    names = [*snapshots.source.candidates, None]
    return np.array(
        [
            [ballot.index(name) if (name := names[each]) in ballot else -1 for each in entrants]
            for ballot, entrants in zip(ballots, snapshots.entrants.tolist(), strict=True)
        ]
    )
