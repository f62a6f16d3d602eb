"""`add` on the publishers' files gives what their recipes give, or asks."""

from typing import NamedTuple

import pytest
from pytest import approx

from ballotscore import InputError, Project
from tests.recipes import FEC, MIT, MIT_2016, UK, US_2016, US_2020, US_2024, heading, kitchen
from tests.support import CORPUS, needs_shared

pytestmark = needs_shared


class Case(NamedTuple):
    election: tuple
    reference: tuple
    """More of the config, with a forecaster written by hand."""
    name: str = "New"
    asks: dict | None = None
    """The options that answer its question."""


def by_hand(file, keys):
    return (f"forecasters: {{Reference: {{file: data/{file}, {keys}}}}}",)


def buzzfeed(file, more=""):
    keys = (
        "where: {office: P%s}, columns: {race: state, time: date, party: party, probability: "
        "win_prob}, normalize: true"
    )
    return ("ignore_races: [ME-1, ME-2, NE-1, NE-2, NE-3]", *by_hand(file, keys % more))


Y2016, Y2020, Y2024 = (US_2016, *MIT_2016), (US_2020, MIT), (US_2024, FEC)
BRITAIN = (UK, "House of Commons Library, 2024")
SCOTLAND = (
    "aliases: {S14000107: S14000006, S14000108: S14000008, S14000109: S14000010, S14000110: "
    "S14000040, S14000111: S14000058}"
)
HOUSE = (
    heading("2022-11-08", "Democrats", "Republicans"),
    "candidates: {Democrats: {also: [DEMOCRAT, DEMOCRATIC-FARMER-LABOR]}}",
    "MIT Election Lab, House",
    "total: {name: House seats, control: {Democrats: 218}}",
)
PARTIES_2018 = heading("2018-11-06", "Democrats", "Republicans")
SENATE_2018 = (PARTIES_2018, "FiveThirtyEight, 2018 Senate", "forecasters: REMOVE")
ALL_2018 = (
    "results: {file: data/forecast_results_2018.csv, where: {version: classic}, columns: {race: "
    "race, office: branch}, won: {Democrats: Democrat_Won, Republicans: Republican_Won}, rest: "
    "Other}"
)
OLD_SENATE = ("date: 2010-11-02", "FiveThirtyEight, Senate 2008 to 2012")
GERMANY = ("date: 2025-02-23", "Zweitstimme.org, Germany 2025", "Die Bundeswahlleiterin, 2025")
HOLDERS = (
    "results: {file: data/inside_elections_house_2020.csv, columns: {race: [state, district], "
    "winner: party}}"
)
BALANCE = "{date: 2020-11-03, results: {file: data/won.csv, columns: {race: race, winner: winner}}}"
EARLY = "columns: {race: state, time: date}, probabilities: {Biden: projected_win_prob}"


def total(keys):
    return (f"forecasters: {{Reference: {{total: {{{keys}}}}}}}",)


CASES = {
    "538/presidential_state_toplines_2020.csv": Case(Y2020, ("FiveThirtyEight, 2020 president",)),
    "538/presidential_state_toplines_2020_resaved.csv": Case(
        (*Y2020, "as_of: 2020-11-03 12:00"), ("FiveThirtyEight, 2020 president",)
    ),
    "538/2024_pres_states_timeseries.json": Case(Y2024, ("FiveThirtyEight, 2024 president",)),
    "538/senate_seat_forecast_2018.csv": Case(
        SENATE_2018, ("FiveThirtyEight, 2018 Senate",), "538 Classic"
    ),
    "538/forecast_results_2018.csv": Case(
        (PARTIES_2018, ALL_2018, "as_of: 2018-11-06 12:00"),
        by_hand(
            "forecast_results_2018.csv",
            "where: {version: lite}, columns: {race: race, office: branch}, probabilities: {D: "
            "Democrat_WinProbability, R: Republican_WinProbability}",
        ),
        "Lite",
    ),
    "538/historical-senate-predictions.csv": Case((*OLD_SENATE, "forecasters: REMOVE"), OLD_SENATE),
    "538/checking-our-work/president_election_night.csv": Case(
        (*Y2016, "as_of: 2016-11-08 18:00"), ("FiveThirtyEight, election night 2016",)
    ),
    "economist/economist_model_output.zip": Case(
        Y2020, ("The Economist, 2020", "forecasters: {The Economist: {simulations: REMOVE}}")
    ),
    "economist/*/state_averages_and_predictions_topline.csv": Case(
        Y2020, ("The Economist, a file per day",)
    ),
    "predictit/2020_states/*.csv": Case(Y2020, ("PredictIt, states",)),
    "predictit/balance_of_power_2020.csv": Case(
        (BALANCE,), ("PredictIt, one market with many contracts",)
    ),
    "polymarket/2024_states/*": Case(Y2024, ("Polymarket, 2024",)),
    "polymarket/PA_hourly.csv": Case(
        Y2024,
        ("Polymarket, 2024", "forecasters: {Polymarket: {file: data/PA_hourly.csv, race: PA}}"),
    ),
    **{
        f"buzzfeed2016/{name}.csv": Case(Y2016, buzzfeed(f"{name}.csv"))
        for name in ("nyt", "pec", "dailykos", "huffpost", "kremp", "desart", "pollsavvy")
    },
    "buzzfeed2016/predictwise.csv": Case(
        Y2016, buzzfeed("predictwise.csv", ", model: predictwise_overall"), "PredictWise Overall"
    ),
    "buzzfeed2016/raw/pollsavvy_1107.csv": Case(Y2016, ("PollSavvy, 2016",)),
    "buzzfeed2016/raw/BuzzfeedPredictWise.xlsx": Case(Y2016, ("PredictWise, 2016",)),
    "germany2025/forecast_districts.json": Case((*GERMANY, "forecasters: REMOVE"), GERMANY),
    "ratings/inside_elections_house_2020.csv": Case(
        (heading("2020-11-03", "Democrats", "Republicans"), HOLDERS),
        ("Inside Elections, 2020 House",),
    ),
    "uk2024/election-maps-uk-2024-07-02.csv": Case(BRITAIN, ("Election Maps UK, 2024",)),
    "uk2024/new-statesman-2024-07-03.csv": Case(
        (*BRITAIN, SCOTLAND),
        by_hand(
            "new-statesman-2024-07-03.csv",
            "where: {constituency_code: {not: NA}}, columns: {race: constituency_code, pick: "
            "prediction}",
        ),
    ),
    "uk2024/economist_wethink_2024_mrp.csv": Case(
        BRITAIN, (SCOTLAND, "The Economist and WeThink, UK 2024")
    ),
    "uk2024/results_030624.xlsx": Case(
        BRITAIN,
        (
            SCOTLAND,
            "candidates: {Plaid Cymru: {also: [PC, Plaid]}, Conservative: {also: [Con, "
            "Conservatives]}}",
            *by_hand("results_030624.xlsx", "columns: {race: const, pick: WinnerGE2024}"),
        ),
    ),
    "uk2024/mrp_averages.csv": Case(
        (*BRITAIN, SCOTLAND, "Movement Forward's MRPs, UK 2024", "forecasters: REMOVE"),
        ("Movement Forward's MRPs, UK 2024",),
        "Survation",
    ),
    "uk2024/forecasts.csv": Case(
        (*BRITAIN, "as_of: 2024-07-04 07:00"),
        ("A tracker of seat totals, UK 2024",),
        "New Statesman",
        {"set": "day_means=start"},
    ),
    "us2022/house_districts.csv": Case(
        HOUSE,
        by_hand(
            "house_districts.csv",
            "columns: {race: [state, district]}, probabilities: {Democrats: pr_dem}",
        ),
    ),
    "us2022/seats_hist_house.csv": Case(
        HOUSE,
        total(
            "file: data/seats_hist_house.csv, unit: percent, columns: {value: dem_seats, "
            "probability: pr}"
        ),
    ),
    "us2022/current_house_distribution.csv": Case(
        HOUSE,
        total("file: data/current_house_distribution.csv, columns: {time: model_date, draw: n}"),
    ),
    "us2022/house_topline.csv": Case(
        HOUSE,
        total(
            "file: data/house_topline.csv, columns: {time: model_date, control: p_dem_win, "
            "estimate: seats}"
        ),
    ),
    "us2022/history.csv": Case(
        HOUSE,
        total(
            "file: data/history.csv, level: 0.8, columns: {time: timestamp, control: "
            "house_prob, estimate: house_med, low: house_q10, high: house_q90}"
        ),
        asks={"whose": "Democrats"},
    ),
}


def figures(project):
    tables = {
        "race_scores": ["race", "p_winner", "brier", "called"],
        "total_scores": ["candidate", "estimate", "crps", "p_control", "interval_score"],
        "ratings": ["rating", "candidate", "won"],
    }
    return [
        row
        for name, columns in tables.items()
        for row in project.table(name).select(columns).rows()
    ]


@pytest.mark.parametrize("file", CASES)
def test_a_forecast(tmp_path, file):
    case, files = CASES[file], {"won.csv": 'race,winner\nbalance_of_power,"D House, D Senate"\n'}
    for name in ("ours", "theirs"):
        (tmp_path / name).mkdir()
    project = kitchen(tmp_path / "ours")(*case.election, files=files)
    before = (config := project.root / "config/test.yml").read_text("utf-8")
    if case.asks:
        with pytest.raises(InputError, match="Decide with"):
            project.add("test", str(CORPUS / file), name=case.name)
        assert config.read_text("utf-8") == before
    project.add("test", str(CORPUS / file), name=case.name, **case.asks or {})
    reference = figures(kitchen(tmp_path / "theirs")(*case.election, *case.reference, files=files))
    assert len(reference) > 0
    assert figures(type(project)(project.root)) == [approx(row, abs=1e-9) for row in reference]


RESULTS = {
    "results/1976-2020-president.csv": ("2020-11-03", {}, {"Democrat": 26, "Republican": 25}),
    "results/fec-results-2024.xlsx": ("2024-11-05", {}, {"Trump": 31, "Harris": 20}),
    "us2022/1976-2022-house.csv": ("2022-11-08", {}, {"Republican": 222}),
    "results/election_results_senate.csv": (
        "2018-11-06",
        {"where": ["stage=general", "stage=runoff"]},
        {"REP": 11},
    ),
    "buzzfeed2016/winners.csv": ("2016-11-08", {"where": "office=P"}, {"Trump": 30, "Clinton": 21}),
    "uk2024/HoC-GE2024-results-by-constituency.csv": ("2024-07-04", {}, {"Lab": 411, "Con": 121}),
    "uk2024/HoC-GE2024-results-by-candidate.csv": (
        "2024-07-04",
        {"set": "add_up=false"},
        {"Lab": 411, "LD": 72},
    ),
    "germany2025/kerg2.csv": (
        "2025-02-23",
        {"where": ["Gebietsart=Wahlkreis", "Stimme=1", "Gruppenart=Partei"]},
        {"AfD": 46, "SPD": 45},
    ),
}


@pytest.mark.parametrize("file", RESULTS)
def test_results(tmp_path, file):
    date, options, wins = RESULTS[file]
    project = Project(tmp_path)
    project.add("new", str(CORPUS / file), results=True, date=date, **options)
    winners = project.table("races")["winner"].to_list()
    assert {name: winners.count(name) for name in wins} == wins
