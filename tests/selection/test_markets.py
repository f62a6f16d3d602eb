import random
from math import log2

import pytest

from tests.trial import NORTH, holds, trial

LONG = "kind: market, columns: {race: race, time: day, candidate: who, probability: p}"
BOOK = "kind: market, columns: {race: race, time: day, candidate: who, bid: bid, ask: ask}"
TRADES = "kind: market, columns: {race: race, time: day}, probabilities: {D: p}"


def mayor(root, rows, more=""):
    text = "race,day,who,p|" + "".join(f"Mayor,2026-{row}|" for row in rows.split())
    return trial(
        root, "race,winner|Mayor,Cy|", text, source=LONG + more, candidates="[Ada, Bo, Cy]"
    )


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("06-01,Ada,.45 06-01,Cy,.55 11-02,Bo,.45 11-02,Cy,.55", log2(0.55)),
        ("06-01,Ada,.06 06-01,Cy,.94 11-02,Bo,.45 11-02,Cy,.55", log2(0.55)),
        ("10-31,Ada,.45 10-31,Cy,.55 11-02,Bo,.45 11-02,Cy,.55", log2(0.55)),
        ("10-30,Ada,.05 10-30,Cy,.95 11-02,Bo,.45 11-02,Cy,.55", log2(0.55 / 1.05)),
        ("06-01,Ada,.2 06-01,Cy,.8 11-02,Bo,.3 11-02,Cy,.5", -1),
        ("10-01,Bo,.05 10-01,Cy,.02 11-02,Ada,.3 11-02,Bo,.2 11-02,Cy,.5", -1),
        ("11-02,Bo,.05 11-02,Cy,.02", "sum to 0.07"),
        ("11-02,Ada,.9 11-02,Bo,.5 11-02,Cy,.5", "sum to 1.9"),
    ],
    ids=["delisted", "long shot", "just left", "quiet", "needed", "opening", "low", "high"],
)
def test_a_contract_keeps_its_price_while_they_make_a_whole(tmp_path, rows, expected):
    holds(mayor(tmp_path, rows), expected)


def test_normalize_divides_by_any_sum(tmp_path):
    holds(mayor(tmp_path, "11-02,Bo,.06 11-02,Cy,.02", ", normalize: true"), -2)


@pytest.mark.parametrize(("ada", "day"), [(".2", "1 Jun 2026"), (".01", "2 Nov 2026")])
def test_a_forecast_is_as_old_as_its_oldest_price_that_matters(tmp_path, ada, day):
    rest = 0.49 - float(ada)
    project = mayor(tmp_path, f"06-01,Ada,{ada} 06-01,Cy,.9 11-02,Bo,{rest} 11-02,Cy,.5")
    assert project.check()["dates_used"][1] == day


def test_of_two_sides_the_newer_price_stands_if_they_disagree(tmp_path):
    text = "race,day,who,p|North,2026-06-01,D,.4|North,2026-06-01,R,.6|North,2026-11-02,D,.8|"
    holds(trial(tmp_path, forecasts=text, source=LONG), NORTH)


@pytest.mark.parametrize(
    ("book", "price"),
    [
        (".7,.8", 0.75),
        (".99,", 0.995),
        (".99,1", 0.995),
        (",.01", 0.005),
        ("0,.01", 0.005),
        *((book, 0.5) for book in ("0,1", "0,0", ",", ".8,.7", ".8,", "0,.6", ".01,.99")),
    ],
)
def test_a_book_gives_a_price_only_if_it_pins_one_down(tmp_path, book, price):
    text = f"race,day,who,bid,ask|North,2026-11-01,D,.49,.51|North,2026-11-02,D,{book}|"
    holds(trial(tmp_path, forecasts=text, source=BOOK), log2(price))


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("10-01 10:00:00,.5|10-01 10:00:00,.7|11-02 10:00:00,.8", NORTH),
        ("10-01 10:00:00,.5|11-02 10:00:00,.79|11-02 10:00:00,.8", NORTH),
        ("11-02 10:00:00,.8|11-02 10:00:00,.79|10-01 10:00:00,.5", NORTH),
        ("10-01 10:00:00,.5|11-02 10:00:00,.2|11-02 10:00:00,.8", "a different forecast"),
        ("10-01,.5|10-01,.51|11-02,.8", "a different forecast"),
    ],
)
def test_two_trades_in_one_second(tmp_path, rows, expected):
    text = "race,day,p|" + "".join(f"North,2026-{row}|" for row in rows.split("|"))
    holds(trial(tmp_path, forecasts=text, source=TRADES), expected)


@pytest.mark.parametrize("nothing", ['{"history": []}', "[]", "t,p|"])
def test_a_market_that_never_traded_is_a_missing_forecast(tmp_path, nothing):
    files = {"f/North.txt": '{"history": [{"t": 1793600000, "p": 0.8}]}', "f/South.txt": nothing}
    source = "kind: market, file: 'f/{race}.txt', columns: {time: t}, probabilities: {D: p}"
    holds(trial(tmp_path, source=source, files=files), NORTH)


@pytest.mark.parametrize("seed", range(4))
def test_the_shortcuts_for_very_large_files_change_no_forecast(tmp_path, monkeypatch, seed):
    rng, rows = random.Random(seed), ["race,day,who,bid,ask"]
    for second in sorted(rng.sample(range(1_793_400_000, 1_793_720_000), 3000))[:: (-1) ** seed]:
        who, price = rng.choice([("D", 0.6), ("R", 0.4)])
        bid = price + rng.uniform(-0.03, 0.03)
        book = f"{bid:.3f},{bid + 0.01:.3f}" if rng.random() < 0.7 else "0,1"
        rows.append(f"{rng.choice(['North', 'South'])},{second * 1000 ** (seed // 2)},{who},{book}")

    def read():
        project = trial(tmp_path, forecasts="|".join(rows), source=BOOK)
        tables = [project.table(name).rows() for name in ("forecasts", "forecast_history")]
        return tables, project.check()["rows_kept"][1]

    whole, kept = read()
    monkeypatch.setattr("ballotscore.limits.PRICES", 0)
    monkeypatch.setattr("ballotscore.sources.prices._AT_ONCE", 700)
    monkeypatch.setattr("ballotscore.sources.times._MANY", 500)
    monkeypatch.setattr("ballotscore.tabular.delimited.CODED_FROM", 0)
    thinned, fewer = read()
    assert (thinned, fewer < kept) == (whole, True)
