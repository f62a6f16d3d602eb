"""Good inputs, damaged as people and networks damage them, give the same scores or an error."""

import random
from tempfile import TemporaryDirectory

import pytest
from hypothesis import event, given, settings
from hypothesis import strategies as st

from ballotscore import InputError
from tests.trial import trial

READ = "columns: {race: race, candidate: party, votes: votes}, add_up: "
SOURCE = "columns: {race: race, time: day}, probabilities: {D: p}"
OTHER_WORDS = ["Gesamt", "TOTAL", "Ensemble", "合計", ""]


def election(rng):
    """The rows of a synthetic file of results by county, and of one of forecasts."""
    results, forecasts = [["race", "county", "party", "votes", "by"]], []
    for race in ("North", "South", "East", "West"):
        for county in range(rng.randint(2, 4)):
            for party in "DR":
                results.append(
                    [race, f"{race} {'abcd'[county]}", party, rng.randint(999, 9999), "AP"]
                )
        for day in ("2026-10-20", "2026-11-02"):
            forecasts.append([race, day, rng.randint(40, 60), rng.randint(200, 800) / 1000, 0.02])
    return results, [["race", "day", "mean", "p", "se"], *forecasts]


def drop_a_cell(rng, results, forecasts):
    row = rng.choice(rng.choice([results, forecasts])[1:])
    del row[rng.randrange(len(row))]


def empty_a_count(rng, results, forecasts):
    rng.choice(results[1:])[3] = rng.choice(["", "NA"])


def cut_a_line(rng, results, forecasts):
    """Anywhere past the race's name. A row that holds only that is a race with nothing in it."""
    rows = rng.choice([results, forecasts])
    place = rng.choice([-1, rng.randrange(1, len(rows))])
    line = ",".join(map(str, rows[place]))
    rows[place] = [line[: rng.randrange(len(rows[place][0]) + 2, len(line))]]


def add_a_total(rng, results, forecasts):
    races = rng.sample(["North", "South", "East", "West"], rng.randint(1, 4))
    word, counties = rng.choice(OTHER_WORDS), results[1:]
    for race in races:
        for party in "DR":
            votes = sum(row[3] for row in counties if (row[0], row[2]) == (race, party))
            results.insert(rng.choice([1, len(results)]), [race, word, party, votes, "AP"])


def add_a_national_total(rng, results, forecasts):
    word, counties = rng.choice(OTHER_WORDS), results[1:]
    for party in "DR":
        results.append([word, word, party, sum(r[3] for r in counties if r[2] == party), "AP"])


def repeat_a_round(rng, results, forecasts):
    """An earlier count of one race stays in the file, with or without a column that says so."""
    race = rng.choice(results[1:])[0]
    earlier = [[*r[:3], int(r[3] * rng.random()), r[4]] for r in results if r[0] == race]
    if labels := rng.choice([None, ("1", "2"), ("tidig", "slutlig")]):
        results[0].append(rng.choice(["round", "omgång", "x"]))
        for rows, label in zip((earlier, results[1:]), labels, strict=True):
            for row in rows:
                row.append(label)
    results[1:1] = earlier


def repeat_a_row(rng, results, forecasts):
    rows = rng.choice([results, forecasts])
    rows.append(list(rng.choice(rows)))


def rename_a_header(rng, results, forecasts):
    header = rng.choice([results, forecasts])[0]
    place = rng.randrange(len(header))
    header[place] = rng.choice([header[place].upper(), "Stimmen", "date", "", rng.choice(header)])


DAMAGE = [
    drop_a_cell, empty_a_count, cut_a_line, add_a_total, add_a_national_total, repeat_a_round,
    repeat_a_row, rename_a_header,
]  # fmt: skip


def scores(results, forecasts, add_up):
    texts = ("|".join(",".join(map(str, row)) for row in rows) for rows in (results, forecasts))
    with TemporaryDirectory() as root:
        return trial(root, *texts, read=READ + add_up, source=SOURCE).score().rows()


@pytest.mark.parametrize("damage", DAMAGE, ids=lambda damage: damage.__name__)
@settings(max_examples=30)
@given(st.integers(0, 10**6), st.sampled_from(["true", "[county]"]))
def test_the_same_scores_or_an_error(damage, seed, add_up):
    rng = random.Random(seed)
    results, forecasts = election(rng)
    clean = scores(results, forecasts, add_up)
    damage(rng, results, forecasts)
    try:
        assert scores(results, forecasts, add_up) == clean
    except InputError:
        event("refused")
