"""From a file's parts to one forecaster's block."""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from ballotscore.adding import picks, splits
from ballotscore.adding.chances import chance_keys, choose_reading
from ballotscore.adding.choices import Block, Choices, merged
from ballotscore.adding.dating import day_in, find_time
from ballotscore.adding.known import AGREEMENT, Known
from ballotscore.adding.race_finder import (
    Match,
    describe,
    find_race,
    named_candidates,
    settle_strangers,
    spread_out,
)
from ballotscore.adding.readings import Last, Reading, favourites, find_readings
from ballotscore.adding.sample import Sample, choose_part, says
from ballotscore.adding.totals import simulation_keys, total_keys
from ballotscore.election import DAY, Floats, Ints
from ballotscore.errors import InputError, listed, quoted, refuse
from ballotscore.sources.ids import CANDIDATE
from ballotscore.text.names import fold

_CLOSE = 0.15
_ENTRANTS = 12


def forecast_block(parts: list[Sample], known: Known, name: str, choices: Choices) -> Block:
    sample = parts[0] if len(parts) == 1 else _best_part(parts, known, name, choices)
    sample = splits.keep_year(sample.add(**_given(choices)), choices)
    sample = spread_out(sample, known)
    if block := simulation_keys(sample, known, choices):
        return block
    if match := find_race(sample, known, choices):
        return _of_races(_entrants_in_rows(match, name, choices), name, choices)[0]
    if block := total_keys(sample, known, name, choices):
        return block
    raise refuse(
        choices.place,
        f"no column names the races of {known.config.name}, such as "
        f"{listed(known.races.written[:3])}, and none holds a total.",
        f"Its columns are {listed(sample.names, 20)}. Name the race's with --race. If it has "
        "other codes for them, the config needs a `lookup`.",
    )


def _entrants_in_rows(match: Match, name: str, choices: Choices) -> Match:
    """Very many columns of one side's chance are a contest's entrants."""
    sample, known = match.sample, match.known
    names = [x for x in sample.having("number") if x not in match.columns]
    if len(names) <= _ENTRANTS or choices["use"] or fold(name) in map(fold, names):
        return match
    for unit in ("fraction", "percent"):
        columns = [own for name in names if (own := sample.chances(name, unit)) is not None]
        if len(columns) == len(names):
            break
    else:
        return match
    owners = Counter((known.owner(own, match.race) or [""])[0] for own in columns)
    del owners[""]
    one_side = owners and max(owners.values()) >= max(0.9 * owners.total(), len(names) / 4)
    if not one_side or any(day_in(name, known.config.spec.date) for name in names):
        return match
    return Match(sample.stacked(names), known)


def _given(choices: Choices) -> Block:
    keys = {
        key: value
        for key, value in choices.pairs("set")
        if key in ("race", "race_format", "office")
    }
    meanings = {text: meant for text, meant in choices.pairs("read-as") if meant != "nothing"}
    return keys | ({"read_as": meanings} if meanings else {})


class _Trial(NamedTuple):
    sample: Sample
    fit: float = 0
    favourites: Floats | None = None
    """Each race's highest chance, if the part has chances."""


def _best_part(parts: list[Sample], known: Known, name: str, choices: Choices) -> Sample:
    """Chances come before other forecasts, and then the part that fits the races best."""
    trials = [_try_part(each, known, name, choices) for each in parts]
    # A part that is laid out like one with chances is not passed over for some fault of its own.
    layouts = [set(each.sample.names) for each in trials if each.favourites is not None]
    like = [
        x
        for x in trials
        if any(len(own & {*x.sample.names}) > 0.8 * len(own | {*x.sample.names}) for own in layouts)
    ]
    trials = like or trials
    best = [each for each in trials if each.fit > max(x.fit for x in trials) - _CLOSE]
    best = [each for each in best if not any(_repeats(each, other) for other in best)]
    chosen = choose_part([each.sample for each in best], "forecast", choices)
    if chosen.keys and not best[1:]:
        choices.say(
            f"Part: {listed(chosen.keys.values())} has the forecast that fits the races best."
        )
    return chosen


def _repeats(part: _Trial, other: _Trial) -> bool:
    """Whether it has the other's chances, but rounded, or in a list inside its records."""
    a, b = part.favourites, other.favourites
    if a is None or b is None or a.shape != b.shape or not np.allclose(a, b, atol=0.011):
        return False
    paths = [len(each.sample.keys.get("records", "")) for each in (part, other)]
    return (len(set(a)), -paths[0]) < (len(set(b)), -paths[1])


def _try_part(sample: Sample, known: Known, name: str, choices: Choices) -> _Trial:
    aside, trial = Choices(choices.place, choices.given, lambda *_: 0), _Trial(sample)
    with suppress(InputError):
        if match := find_race(splits.keep_year(sample.add(**_given(aside)), aside), known, aside):
            trial = _Trial(sample, splits.find_office(match, aside).fit)
            if (top := _of_races(match, name, aside)[1]) is not None:
                trial = _Trial(sample, min(trial.fit, len(top) / len(known.races.all)), top)
    return trial


class _Rows(NamedTuple):
    match: Match
    times: Ints
    layout: splits.Layout


def _single_rows(match: Match, name: str, choices: Choices) -> _Rows:
    """Narrowed until a race has one row for each time, candidate and forecaster."""
    match = _only_yes(_filled_down(named_candidates(match), choices), choices)
    match = splits.find_office(match, choices)
    config, layout = match.known.config, None
    timing = find_time(match.sample, config, choices)
    match = Match(match.sample.add(**timing.keys).with_times(timing.times), match.known)
    while True:
        real = Match(match.sample.keep(match.race >= 0), match.known)
        if not len(real.sample):
            raise refuse(
                choices.place,
                "no row is about just one of the races.",
                "Name their columns with --race.",
            )
        layout = layout or splits.first_layout(real)
        if not (step := splits.next_split(real, real.sample.times, layout, name, choices)):
            break
        narrowed, layout = step
        for column, value in narrowed.sample.keys.get("where", {}).items():
            if column not in match.sample.keys.get("where", {}):
                match = Match(match.sample.where(column, value), match.known)
    match = settle_strangers(match, choices)
    choices.reasons.insert(0, describe(match))
    match = Match(match.sample.keep(match.race >= 0), match.known)
    return _Rows(match, match.sample.times, layout)


def _filled_down(match: Match, choices: Choices) -> Match:
    """Where every race's name is followed by rows without one, its cells were merged."""
    sample, blank = match.sample, np.array([not text for text, _ in match.labels])[match.codes]
    named = np.flatnonzero(~blank)
    if not match.columns or blank[0] or (np.diff(named, append=len(blank)) > 1).mean() < 0.8:
        return match
    merged_too = [
        x
        for x in sample.names
        if ((np.array(sample.table.texts(x)) == "") >= blank).all()
        and sample.kind(x) in ("text", "time")
    ]
    names = list(dict.fromkeys([*match.columns, *merged_too]))
    choices.say(f"Merged cells: an empty {listed(names)} repeats the one above.")
    return Match(sample.filled_down(names), match.known)


def _only_yes(match: Match, choices: Choices) -> Match:
    """A contract's No is the rest of its Yes. A column that says who won has those words too."""
    sample = match.sample
    varying = [
        x for x in sample.having("text") if sample.count(match.race, x) > sample.count(match.race)
    ]
    for name in varying if not match.known.exact("yes") else ():
        listed_in_one_cell = sample.count(sample.table.file, sample.table.line) < len(sample)
        if sorted(map(fold, sample.values(name))) == ["no", "yes"] and (
            listed_in_one_cell or not {*varying} - {name, CANDIDATE, *match.columns}
        ):
            choices.say(f"Rows: only those whose {quoted(name)} is Yes.")
            return Match(sample.where(name, "Yes"), match.known)
    return match


def _last(rows: _Rows) -> tuple[Last, Ints]:
    """The rows that would be scored, and every row's entrant."""
    (match, times, layout), sample = rows, rows.match.sample
    entrant = sample.groups(match.race, *layout.whose, *filter(None, [layout.model]))
    counts = times <= match.known.config.cutoff
    counts = counts if counts.any() else ~counts
    # One of a few models stands for all.
    if layout.model and (layout.whose or sample.distinct(layout.model) <= _ENTRANTS):
        codes = sample.codes(layout.model)
        counts &= codes == np.bincount(codes[counts]).argmax()
    order = np.flatnonzero(counts)[np.argsort(-times[counts], kind="stable")]
    kept = np.zeros(len(sample), dtype=bool)
    kept[order[np.unique(entrant[order], return_index=True)[1]]] = True
    used = {*match.columns, *layout.keys.values(), *sample.keys.get("where", ())}
    used.add(sample.keys.get("columns", {}).get("office", ""))
    whose = next(iter(layout.whose), None)
    return Last(sample.keep(kept), match.race[kept], match.known, whose, frozenset(used)), entrant


def _of_races(match: Match, name: str, choices: Choices) -> tuple[Block, Floats | None]:
    """The block and, if it has chances, each race's highest."""
    rows = _single_rows(match, name, choices)
    last, entrant = _last(rows)
    sample = rows.match.sample
    readings = _wanted(last, find_readings(last), choices)
    readings = [x._replace(holds=x.holds or "chances" * _is_traded(rows, x)) for x in readings]
    if not any(each.holds == "chances" for each in readings) and (
        unclear := [x for x in readings if not x.holds]
    ):
        question = (
            f"Are the figures in {listed(unclear[0].columns)} chances of winning, or shares of "
            "the vote?"
        )
        answer = choices.choose("holds", question, ["chances", "shares"])
        readings = [each._replace(holds=each.holds or answer) for each in readings]
    layout, top = rows.layout, None
    if chances := [each for each in readings if each.holds == "chances"]:
        last, layout, chances = _of_the_favourite(last, layout, chances, choices)
    if chances:
        reading = choose_reading(last, chances, (sample, entrant, rows.times), name, choices)
        keys, top = chance_keys(last, reading, sample, choices), favourites(last, reading)
    elif shares := [each for each in readings if each.whole]:
        keys = picks.share_keys(last, shares, choices)
    elif picks.pick_columns(last) or picks.rating_columns(last):
        keys = picks.word_keys(last, choices)
    else:
        keys = {}
    if not keys:
        message = "no column holds chances, prices, odds, shares of every party, picks or ratings."
        remedy = f"Its columns are {listed(sample.names, 20)}. "
        remedy += "Name the forecast's with --use. " * (not choices["use"])
        remedy += "One side's share or margin is no pick: add it by hand, as `shares`."
        raise refuse(choices.place, message, remedy)
    for column in (x for x in sample.having("text") if not chances and says(x, "chance|prob")):
        choices.say(f"{quoted(column)} is passed over: its cells are not plain figures.")
    if layout.whose:
        whose = (match.columns[0] if x == CANDIDATE else x for x in layout.whose)
        choices.say(f"Candidate: {' with '.join(map(quoted, whose))} names each row's.")
    roles = {role: match.columns[0] if x == CANDIDATE else x for role, x in layout.keys.items()}
    return merged(merged(sample.keys, {"columns": roles}), keys), top


def _is_traded(rows: _Rows, reading: Reading) -> bool:
    """Only prices change many times a day."""
    times = np.unique(rows.times)
    return bool(reading.whole) and len(times) > 12 * len(np.unique(times // DAY))


def _wanted(last: Last, readings: list[Reading], choices: Choices) -> list[Reading]:
    """Those that --use and --holds leave. Columns that are named make a reading of their own."""
    names = [last.sample.named(x.rpartition("=")[2]) for x in choices["use"] if x != "none"]
    if names:
        found = [
            x
            for x in readings
            if names[0] in x.columns and (not names[1:] or set(x.columns) == set(names))
        ]
        cells = "".join(last.sample.values(names[0])[:200])
        odds = ["american_odds"] * ("+" in cells or "-" in cells) + ["fractional_odds"] * (
            "/" in cells
        )
        for unit in () if found else ("fraction", "percent", *odds):
            columns = [last.sample.chances(name, unit) for name in names]
            if all(each is not None for each in columns) and last.sample.kind(names[0]) != "text":
                values = np.column_stack([each for each in columns if each is not None])
                found = [
                    Reading(
                        tuple(names),
                        unit,
                        values,
                        1 if names[1:] else None,
                        "chances",
                        bool(last.whose),
                    )
                ]
                break
        found = [each for each in found if each.unit == found[0].unit]
        readings = [max(found, key=lambda each: len(each.columns))] if found else []
        choices.given = {
            **choices.given,
            "use": [*(x.columns[0] for x in readings), *choices["use"]],
        }
    return [
        each._replace(holds=next(iter(choices["holds"]), each.holds))
        if names or not each.holds
        else each
        for each in readings
    ]


def _of_the_favourite(
    last: Last, layout: splits.Layout, chances: list[Reading], choices: Choices
) -> tuple[Last, splits.Layout, list[Reading]]:
    """A lone column may hold the chance of whoever another column names in that row."""
    known = last.known
    if (
        last.whose
        or choices["whose"]
        or any(x.whole or known.in_header(x.columns[0]) for x in chances)
    ):
        return last, layout, chances
    for name in (x for x in last.sample.having("text") if x not in last.used):
        meant = [known.like(text) or "" for text in last.sample.table.texts(name)]
        fitting = [x for x in chances if all(meant) and _is_theirs(last, meant, x.values[:, 0])]
        if fitting and len(known.sides) > 2 and len(set(meant)) > 2:
            choices.say("Only the favourite's chance is given, and not the rest: it is a pick.")
            return last, layout, []
        if fitting:
            long = Last(last.sample, last.race, known, name, last.used)
            return long, layout._replace(whose=[name]), [x._replace(long=True) for x in fitting]
    return last, layout, chances


def _is_theirs(last: Last, names: list[str], values: Floats) -> bool:
    """Whether the safe races fit these names better than they fit any one side."""
    known = last.known
    theirs = known.agreement(names, values, last.race)
    if theirs is None:
        return bool(np.nanmin(values) >= 0.5 or len(set(names)) == 1)
    sides = (
        known.agreement([x] * len(names), values, last.race) or 0
        for x in {*names, *known.sides[:2]}
    )
    return theirs >= AGREEMENT and (
        theirs > max(sides) or set(names) == {(known.owner(values, last.race) or [""])[0]}
    )
