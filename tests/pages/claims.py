"""What each finding and chart title claims, checked against the figures printed with it."""

import json
import math
import re
from collections import Counter
from statistics import fmean

from pytest import approx

CLAIMS = {}
PARTY = "Ash|Birch|Cedar"
NAME = r"[A-Z]\w+(?: \d)?"


def claim(pattern):
    """The check takes the element that holds the words, and the pattern's groups."""
    return lambda check: CLAIMS.setdefault(re.compile(pattern), check)


def number(text):
    found = re.match(r"[<>]?([−+]?(?:[\d.]+|∞))", text)
    return float(found[1].replace("−", "-").replace("∞", "inf")) if found else math.nan


def rows(table):
    header = [cell.text for cell in table.select("thead th")]
    body = table.select("tbody:not(.bs-yardsticks) tr")
    return [
        dict(zip(header, (c.text.strip() for c in row(["th", "td"])), strict=True)) for row in body
    ]


def below(words, *columns, caption=""):
    """The next table with these columns."""
    return rows(
        next(
            table
            for table in words.find_all_next("table")
            if table.caption.text.startswith(caption)
            and set(columns) <= {cell.text for cell in table.select("thead th")}
        )
    )


def drawn(title):
    return json.loads(title.find_parent("figure").select_one(".bs-chart")["data-chart"])


def _ranked(board):
    """Each ranked forecaster's score in the column that ranks, where higher is better."""
    column = list(board[0])[2]
    sign = -1 if column == "Brier" else 1
    return {row["Forecaster"]: sign * number(row[column]) for row in board if row["Rank"] != "–"}


def _leads(board, name):
    scores = _ranked(board)
    assert scores[name] == max(scores.values())
    return scores[name] - sorted(scores.values())[-2]


@claim(
    rf"({NAME}) scored best [^,.]+, with (?:a Brier score of )?(\S+)(?: bits)? (?:over|on) (\d+)"
)
def best(words, name, score, races):
    board = below(words, "Rank", "Coverage")
    _leads(board, name)
    assert list(board[0].values())[2] == score
    assert board[0]["Coverage"] == f"{races} of {races}"


@claim(rf"That is ([\d.]+) (?:bits )?ahead of ({NAME})")
def ahead(words, gap, name):
    second = below(words, "Behind by")[1]
    assert (second["Forecaster"], second["Behind by"]) == (name, gap)


@claim(
    rf"({NAME}) (?:scored best|called the most winners) in the (\w+) (?:and (\w+) )?"
    r"races[ a-z]*, by ([\d.]*\d)"
)
def best_in_offices(words, name, office, other, gap):
    assert number(below(words, "Behind by", caption=office)[1]["Behind by"]) == float(gap)
    for each in filter(None, (office, other)):
        _leads(below(words, "Rank", caption=each), name)


@claim(rf"({NAME}) called the most races [^:]+: (\S+) of the (\d+) compared")
def most_called(words, name, called, races):
    board = below(words, "Rank", "Called")
    _leads(board, name)
    assert (board[0]["Called"], board[0]["Coverage"]) == (called, f"{races} of {races}")


@claim(
    rf"({NAME}) was surest that Ash would win control, at (\S+), and ({NAME}) least sure, at (\S+%)"
)
def surest(words, most, high, least, low):
    said = {
        row["Forecaster"]: row[key]
        for key in ["Chance of control for Ash"]
        for row in below(words, key)
    }
    ends = [pick(said.values(), key=number) for pick in (max, min)]
    assert [said[most], said[least]] == [high, low] == ends


@claim(r"^(?:\w+: )?(.+?) (?:each )?won (\d+) of (\d+) races?[;,]\D*(\d+)?")
def map_of_winners(title, names, won, races, upsets):
    links = title.find_parent("figure").select("svg a:not(.bs-label)")
    found = [
        re.search(r"(\w+), (?:given|picked by) (\S+)|(\w+), with no", a.title.text) for a in links
    ]
    wins = Counter(each[1] or each[3] for each in found if each)
    assert set(names.split(" and ")) == {name for name in wins if wins[name] == int(won)}
    assert (max(wins.values()), wins.total()) == (int(won), int(races))
    assert sum(number(each[2]) < 50 for each in found if each and each[2]) == int(upsets or 0)


@claim(r"gained most on .+? in (.+?)(?:, and lost most in (.+))?$")
def duel(title, won, lost):
    gains = {row["Race"]: number(list(row.values())[1]) for row in below(title, "Race")}
    gains = {race: gain for race, gain in gains.items() if "other race" not in race}
    assert gains[won] == max(gains.values()) > 0
    assert gains[lost] == min(gains.values()) < 0 if lost else min(gains.values()) >= 0


@claim(r"^(Every|None|The one|\d+) .*(gave|did not give) (\w+) a better than even chance")
def favoured(title, count, verb, name):
    chances = [number(row[name]) for row in below(title, "Forecaster", name)]
    said = {"Every": len(chances), "None": 0, "The one": verb == "gave"}.get(count, count)
    assert sum(p > 50 for p in chances) == int(said)


@claim(
    rf"^(\w+) won Ward.* ({NAME}) gave that the highest chance, (\S+), "
    rf"and ({NAME}) the lowest, (\S+%)"
)
def highest_and_lowest(words, winner, most, high, least, low):
    said = {row["Forecaster"]: row[winner] for row in below(words, winner, "Brier")}
    assert [said[most], said[least]] == [high, low]
    assert (
        number(low)
        <= min(map(number, said.values()))
        <= max(map(number, said.values()))
        <= number(high)
    )


@claim(r"Miscalibration makes up (\S+) of a Brier score of (\S+)")
def miscalibration(title, part, whole):
    values = [number(row["Value"]) for row in below(title, "Part")]
    assert [values[0], values[-1]] == approx([float(part), float(whole)], abs=6e-4)


@claim(
    r"In (?:bits|Brier score), (?:luck could explain the gap between .+ and (.+)|.+ lies outside)"
)
def luck(title, rivals):
    gaps, rivals = drawn(title)["rows"], rivals and rivals.partition(",")[0]
    inside = sum(row["low"] <= row["value"][0] <= row["high"] for row in gaps)
    assert inside == (
        0 if not rivals else int(rivals.split()[0]) if " of " in rivals else len(gaps)
    )


@claim(r"^(?:The lines cross|Nobody does better than (.+) at any)")
def murphy(title, names):
    lines = {row["name"]: row["y"] for row in drawn(title)["rows"]}
    floor = list(map(min, zip(*lines.values(), strict=True)))
    assert {name for name, y in lines.items() if y == floor} == set(re.findall(NAME, names or ""))


@claim(r"(every estimate|the estimate|no estimate|\d+) .*for Ash (fell short of|overshot)")
def estimates(title, count, verb):
    if not title.find_next("th", string="Estimate"):  # only each party's estimates are shown
        table = [
            {"Estimate": row["Ash"]} for row in below(title, "Ash") if row["Forecaster"] != "Result"
        ]
        result = number(below(title, "Ash")[-1]["Ash"])
        table = [
            row | {"Error": f"{result - number(row['Estimate']):+}".replace("-", "−")}
            for row in table
        ]
    else:
        table = below(title, "Estimate", "Error")
    errors = [number(row["Error"]) for row in table]
    if still_open := re.search(
        r"Ash (?:can still end|ended) with (\d+) to (\d+)", title.find_next("p").text
    ):
        end = int(still_open[2 if verb == "overshot" else 1])
        errors = [end - number(row["Estimate"]) for row in table]
    said = 0 if count.startswith("no") else int(count) if count.isdigit() else len(errors)
    assert sum(error < 0 if verb == "overshot" else error > 0 for error in errors) == said


@claim(rf"^({NAME}) (over|under)rated (\w+) by (\S+) points, the largest")
def party_miss(title, name, way, party, points):
    dots = [(row["tip"], row["value"][0]) for row in drawn(title)["rows"]]
    [miss] = (value for tip, value in dots if name in tip and party in tip)
    assert miss == approx(float(points) * (1 if way == "under" else -1), abs=0.06)
    assert abs(miss) == max(abs(value) for _, value in dots)


@claim(r"came in (below|at or above) (\d+) of (\d+) forecasts")
def votes(title, way, count, forecasts):
    errors = [number(row["Error"]) for row in below(title, "Race", "Forecast")]
    errors = errors if way == "below" else [-error for error in errors]
    assert len(errors) == int(forecasts)
    assert sum(e < 0 for e in errors) <= int(count) <= sum(e <= 0 for e in errors)


@claim(r"was too high in (\d+) races? and too low in (\d+)")
def errors(title, high, low):
    figure = title.find_parent("figure")
    if tips := [each.text for each in figure.select("svg title") if "error" in each.text]:
        found = [number(tip.rpartition(" ")[2]) for tip in tips]
    else:
        found = drawn(title)["rows"][0]["value"]
    for sign, said in ((-1, int(high)), (1, int(low))):
        assert sum(sign * e > 0.0505 for e in found) <= said
        assert said <= sum(sign * e > 0.0495 for e in found) or (not tips and len(found) == 20)


@claim(r"In \w+, (?=.*(too low|too high|too few|too many)).* (\d+\.\d)")
def regional_miss(title, way, points):
    [row] = drawn(title)["rows"]
    assert fmean(row["value"]) == approx(
        float(points) * (1 if way in ("too low", "too few") else -1), abs=0.11
    )
    table = below(title, "Race", "Winner")
    for name, miss in (tip.split(": ") for tip in row["tip"]):
        picks = [(row["Winner"].split()[0], re.findall(PARTY, row[name])) for row in table]
        misses = [
            (won == "Ash") - pick.count("Ash") / len(pick)
            for won, pick in picks
            if pick and re.match(PARTY, won)
        ]
        assert not misses or number(miss) == approx(100 * fmean(misses), abs=0.06)


@claim(r"Of the (\d+) (?:decided )?races here, (.+?)\.")
def regional_wins(words, races, shares):
    wins = Counter(row["Winner"].split()[0] for row in below(words, "Winner"))
    said = {name: int(won) for name, won in re.findall(r"(\w+) won (\d+)", shares)}
    assert said == {name: wins[name] for name in ("Ash", "Birch", "Cedar") if wins[name]}
    assert sum(said.values()) == int(races)


@claim(rf"^({NAME}) did best here")
def regional_leader(words, name):
    _leads(below(words, "Rank"), name)


@claim(r"(\w+) was hardest to call: \D*(\S+%)")
def hardest(words, region, chance):
    said = {row["State or region"]: list(row.values())[1] for row in below(words, "Surprises")}
    assert said[region] == chance == min(said.values(), key=number)


@claim(rf"Of the (\d+) ways of scoring tried here, (\d+) puts? ({NAME}) first")
def ways(words, tried, kept, name):
    ranks = [row[name] for row in below(words, "Choice")]
    assert (sum(rank != "–" for rank in ranks), ranks.count("1")) == (int(tried), int(kept))


@claim(r"ranged from (\S+) to (\S+)$|stayed at (\S+)$")
def history(title, low, high, flat):
    chances = [100 * y for row in drawn(title)["rows"] for y in row["y"] if y is not None]
    assert [min(chances), max(chances)] == approx(
        [number(low or flat), number(high or flat)], abs=0.06
    )


@claim(r"(\d+) of (\d+) forecasters scored better at the end")
def improved(title, better, forecasters):
    lines = [[abs(y) for y in row["y"]] for row in drawn(title)["rows"]]
    assert (sum(y[-1] < y[0] for y in lines), len(lines)) == (int(better), int(forecasters))


@claim(rf"^Ash won (\d+) races; ({NAME}) expected (\d+) on average")
def simulated(title, won, name, mean):
    [row] = (row for row in below(title, "CRPS") if row["Forecaster"] == name)
    assert (row["Result"], round(number(row["Average"]))) == (won, int(mean))


@claim(rf"({NAME}) came closest, missing by (\S+) points")
def closest(words, name, points):
    misses = {
        row["Forecaster"]: number(row["Average miss"]) for row in below(words, "Average miss")
    }
    assert misses[name] == min(misses.values()) == approx(float(points), abs=0.06)
