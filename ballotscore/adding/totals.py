"""The keys for a file about no single race: a forecast of a total, or simulations."""

import numpy as np

from ballotscore.adding.choices import Block, Choices, merged
from ballotscore.adding.dating import find_time
from ballotscore.adding.known import Known
from ballotscore.adding.race_finder import DRAWS
from ballotscore.adding.sample import Sample, says, tokens
from ballotscore.adding.splits import one_model
from ballotscore.config import models
from ballotscore.election import Floats
from ballotscore.errors import listed, quoted
from ballotscore.text.names import fold


def simulation_keys(sample: Sample, known: Known, choices: Choices) -> Block | None:
    races = {race for name in sample.names for race in known.races.find(name)}
    if (
        len(races) < max(3, len(known.races.all) / 2)
        or len(sample) < DRAWS
        or sample.having("time")
    ):
        return None
    choices.say(f"Simulations: a column for each of {len(races):,} races, and a row for each draw.")
    return {"simulations": sample.keys}


def _size(known: Known, total: models.Total) -> float:
    own = (
        race
        for race in known.races.all
        if fold(total.office or race.office or "") == fold(race.office or "")
    )
    return max(
        sum(race.weight or 1 for race in own) + sum(total.held.values()), sum(total.result.values())
    )


def total_keys(sample: Sample, known: Known, name: str, choices: Choices) -> Block | None:
    totals = known.config.spec.total or [models.Total()]
    party = next(
        (
            x
            for x in sample.having("text")
            if len({known.like(v) for v in sample.values(x)[:50]} - {None}) > 1
        ),
        None,
    )
    counts = {x: sample.amounts(x) for x in sample.having("number")}
    chances = {x: own for x in counts if (own := _chances(sample, x)) is not None}
    sizes = {each.name or "": _size(known, each) for each in totals}
    fitting = {
        total: [
            x
            for x, n in counts.items()
            if _may_count(n, size, sample, x) and (x not in chances or chances[x][0] != "fraction")
        ]
        for total, size in sizes.items()
    }
    if not any(fitting.values()):
        return None
    keys, times = find_time(sample, known.config, choices)
    sample = sample.add(**keys)
    sample, rows = sample.with_times(times), [party] if party else []
    for column in (x for x in sample.having("text") if x != party):
        if sample.count(sample.times, *rows, column) > sample.count(sample.times, *rows):
            sample, chosen = one_model(sample, column, name, known, choices)
            if not chosen:
                sample = sample.add(columns={"forecaster": column})
                rows.append(column)
    return _total(sample, known, fitting, party, choices)


def _may_count(values: Floats, size: float, sample: Sample, name: str) -> bool:
    whole = sample.is_label(name) or says(name, "seat|electoral|\\bev\\b")
    return whole and bool(np.nanmin(values) >= 0 and 0.25 <= np.nanmax(values) / size <= 1.06)


def _chances(sample: Sample, name: str) -> tuple[str, Floats] | None:
    found = ((unit, sample.chances(name, unit)) for unit in ("fraction", "percent"))
    return next(((unit, values) for unit, values in found if values is not None), None)


def _total(
    sample: Sample,
    known: Known,
    fitting: dict[str, list[str]],
    party: str | None,
    choices: Choices,
) -> Block | None:
    total = choices.choose(
        "set name=", "Which total does the file forecast?", [x for x in fitting if fitting[x]]
    )
    names = [sample.named(x) for x in choices["use"]] or fitting[total]
    model = sample.keys.get("columns", {}).get("forecaster")
    forecast = sample.groups(sample.times, *filter(None, [party, model]))
    chances = {
        x: own for x in sample.having("number") if x not in names and (own := _chances(sample, x))
    }
    wholes = [
        x
        for x, (_, p) in chances.items()
        if np.allclose(np.bincount(forecast, np.nan_to_num(p)), 1, atol=0.02)
    ]
    keys: Block = {"name": total} if total else {}
    rows = np.bincount(forecast).mean()
    if wholes and rows > 3:
        value = choices.choose(
            "use",
            "Which column holds the totals?",
            [x for x in names if sample.count(forecast, x) == len(sample)] or names,
        )
        keys |= {"columns": {"value": value, "probability": wholes[0]}} | _unit(
            chances[wholes[0]][0]
        )
        choices.say(
            f"Total: {quoted(wholes[0])} adds up to a whole, as the chance of each {quoted(value)}."
        )
    elif rows >= DRAWS:
        draw = choices.choose(
            "use",
            "Which column holds the totals?",
            [x for x in names if sample.distinct(x) < rows] or names,
        )
        keys["columns"] = {"draw": draw}
        choices.say(f"Total: {quoted(draw)} holds {rows:,.0f} draws.")
    elif rows < 2:
        steady = [
            x
            for x in names
            if party or np.nanmin(sample.amounts(x)) >= 0.5 * np.nanmedian(sample.amounts(x))
        ]
        keys |= _estimates(
            sample,
            steady or names,
            chances if known.config.spec.total and not party else {},
            known,
            total,
            choices,
        )
    else:
        return None
    if party:
        meant = {
            x: who for x in sample.values(party) if not known.exact(x) and (who := known.like(x))
        }
        keys = merged(
            keys, {"columns": {"candidate": party}} | ({"read_as": meant} if meant else {})
        )
    else:
        constant = [sample.values(x)[0] for x in sample.having("text") if sample.distinct(x) == 1]
        used = [x for x in sample.names if x in keys["columns"].values()]
        named = [x for x in dict.fromkeys(map(known.in_header, used + constant)) if x]
        keys["candidate"] = choices.choose(
            "whose", "Whose total is it?", named if named and not choices["whose"] else known.sides
        )
    return {"total": merged(sample.keys, keys)}


def _unit(unit: str) -> Block:
    return {"unit": unit} if unit != "fraction" else {}


def _estimates(
    sample: Sample,
    names: list[str],
    chances: dict[str, tuple[str, Floats]],
    known: Known,
    total: str,
    choices: Choices,
) -> Block:
    """Of columns that always lie in one order, the middle one is the estimate."""
    names = sorted(names, key=lambda name: np.nanmean(sample.amounts(name)))
    ordered = not (np.diff([sample.amounts(name) for name in names], axis=0) < 0).any()
    middle = [names[len(names) // 2]] if ordered and len(names) % 2 else names
    columns = {"estimate": choices.choose("use", "Which column holds the estimate?", middle)}
    keys: Block = {}
    ends = [
        next((int(word) for word in tokens(x) if word.isdigit()), 0) for x in (names[0], names[-1])
    ]
    if ordered and sum(ends) == 100 and ends[0] < 50:
        columns |= {"low": names[0], "high": names[-1]}
        keys["level"] = (ends[1] - ends[0]) / 100
    elif names[1:]:
        choices.say(
            f"To score an interval, add `low`, `high` and `level`: {listed(names)} do not say "
            "their level."
        )
    hinted = [x for x in chances if says(x, r"prob|chance|win|control|major|\bpr?\b")]
    kin = [x for x in hinted if set(tokens(x)) & set(tokens(columns["estimate"]))] or hinted
    if len(kin) == 1 and any(
        each.control for each in known.config.spec.total if (each.name or "") == total
    ):
        columns["control"] = kin[0]
        keys |= _unit(chances[kin[0]][0])
    choices.say(
        "Total: "
        + ", ".join(f"{quoted(name)} as its {role}" for role, name in columns.items())
        + "."
    )
    return keys | {"columns": columns}
