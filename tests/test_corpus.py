"""Every publisher's file, untouched, through the blocks that docs/recipes.md prints."""

import csv
import json
import math
import re

import pytest
from pytest import approx

from tests.recipes import (
    FEC,
    MIT,
    MIT_2016,
    RECIPES,
    UK,
    US_2016,
    US_2020,
    US_2024,
    heading,
    kitchen,
)
from tests.support import CORPUS, REPOSITORY, SHARED, needs_shared, refusal, write

pytestmark = needs_shared


@pytest.fixture
def cook(tmp_path):
    return kitchen(tmp_path)


def board(project):
    rows = project.score().filter(subset="All races").to_dicts()
    return {row["forecaster"]: row for row in rows}


def bits(project):
    """The races and log total of the only forecaster."""
    (row,) = board(project).values()
    return row["races"], round(row["log_total"], 4)


def races(project):
    return {race.id: race for race in project.load()[0].election.races}


def coin(*names):
    """A synthetic forecast, for tests that are about results."""
    config = "forecasters: {Coin: {file: data/coin.csv, columns: {race: r}, probabilities: {D: p}}}"
    return config, {"coin.csv": "r,p\n" + "".join(f"{name},0.5\n" for name in names)}


def test_every_recipe_is_run_here():
    source = "".join(
        (REPOSITORY / f"tests/{x}.py").read_text("utf-8") for x in ("test_corpus", "recipes")
    )
    assert [title for title in RECIPES if f'"{title}"' not in source] == []


@pytest.mark.parametrize(("as_of", "total"), [("2020-11-02", -9.2680), ("2020-10-31", -9.1255)])
def test_fivethirtyeight_2020(cook, as_of, total):
    project = cook(US_2020, MIT, "FiveThirtyEight, 2020 president", f"as_of: {as_of}")
    assert bits(project) == (51, total)


def test_a_copy_saved_by_a_spreadsheet_scores_as_the_original(cook):
    parts = [US_2020, MIT, "FiveThirtyEight, 2020 president", "as_of: 2020-11-03 12:00"]
    parts.append("defaults: {day_means: start}")
    original = dict(cook(*parts).score(by="race").select("race", "log").rows())
    copy = cook(
        *parts,
        "forecasters: {FiveThirtyEight: {time_format: '%m/%d/%y',"
        " file: data/presidential_state_toplines_2020_resaved.csv}}",
    )
    scores = dict(copy.score(by="race").select("race", "log").rows())
    assert len(scores) == 51
    assert scores == approx(original)


def test_fivethirtyeight_2024(cook):
    project = cook(US_2024, FEC, "FiveThirtyEight, 2024 president")
    assert bits(project)[0] == 51
    assert project.score(by="race").filter(race="AK")["p_winner"][0] == approx(0.9709)


def test_fivethirtyeight_2018_senate(cook):
    parties = heading("2018-11-06", "Democrats", "Republicans")
    project = cook(parties, "FiveThirtyEight, 2018 Senate", "as_of: 2018-11-06 12:00")
    assert bits(project)[0] == 35
    assert races(project)["ME Regular"].winner == "Independents"
    assert project.score(by="race").filter(race="CA Regular")["p_winner"][0] == approx(1)


def test_election_night_rows_count_only_up_to_the_cut_off(cook):
    parts = (US_2016, *MIT_2016, "FiveThirtyEight, election night 2016")
    early, late = bits(cook(*parts)), bits(cook(*parts, "as_of: 2016-11-09 04:00"))
    assert early[0] == late[0] == 51
    assert early[1] < -10 < late[1]


@pytest.mark.parametrize(("year", "count"), [(2008, 34), (2010, 35), (2012, 33)])
def test_fivethirtyeights_old_senate_forecasts(cook, year, count):
    project = cook(
        f"date: {year}-11-02",
        "FiveThirtyEight, Senate 2008 to 2012",
        f"results: {{where: {{year: {year}}}}}",
        f"forecasters: {{FiveThirtyEight: {{where: {{year: {year}}}}}}}",
        "ignore_races: REMOVE" if year != 2010 else "{}",
    )
    assert bits(project)[0] == count


def test_the_economists_zip(cook):
    project = cook(US_2020, MIT, "The Economist, 2020")
    assert bits(project) == (51, -7.3916)
    assert project.table("map_scores")["matches"].to_list() == [82]


def test_the_economists_daily_files(cook):
    project = cook(US_2020, MIT, "The Economist, a file per day")
    assert bits(project) == (51, -7.4958)
    assert project.table("daily_scores").height == 4


def test_predictit_states(cook):
    parts = (US_2020, MIT, "PredictIt, states", "as_of: 2020-10-31")
    assert bits(cook(*parts)) == (51, -11.7628)
    one_side = "forecasters: {PredictIt: {where: {ContractName: Democratic}}}"
    assert bits(cook(*parts, one_side)) == (51, -11.3970)


def test_predictit_with_four_contracts(cook):
    project = cook(
        "{date: 2020-11-03, results: {file: data/won.csv, columns: {race: race, winner: winner}}}",
        "PredictIt, one market with many contracts",
        files={"won.csv": 'race,winner\nbalance_of_power,"D House, D Senate"\n'},
    )
    assert project.score(by="race")["p_winner"].to_list() == approx([0.25 / 1.08])


def test_polymarket(cook):
    assert bits(cook(US_2024, FEC, "Polymarket, 2024", "time_zone: UTC")) == (50, -8.3116)


def test_polymarket_by_the_hour_with_written_dates(cook):
    project = cook(
        *(US_2024, FEC, "Polymarket, 2024", "as_of: 2024-11-04 00:30"),
        "forecasters: {Polymarket: {file: 'data/{race}_hourly.csv', time_zone: UTC,"
        " columns: {time: Date (UTC)}}}",
        files={"PA_hourly.csv": (CORPUS / "polymarket/PA_hourly.csv").read_bytes()},
    )
    assert project.score(by="race")["p_winner"].to_list() == approx([0.55 / 1.0055])


def test_kalshis_layout(cook):
    """The corpus has no such file, so this one is synthetic."""
    closes = {1730610000: "0.7000", 1730696400: None, 1730955600: "0.9900"}
    candles = [{"end_period_ts": time, "price": {"close_dollars": p}} for time, p in closes.items()]
    results = "results: {file: data/won.csv, columns: {race: race, winner: winner}}"
    project = cook(US_2024, results, "Kalshi", files={"won.csv": "race,winner\nAZ,D\n"})
    write(project.root, {"data/kalshi/SENATEAZ-24-D.json": json.dumps({"candlesticks": candles})})
    assert project.score(by="race")["p_winner"].to_list() == [0.7]


BUZZFEED = {
    "nyt": "The New York Times",
    "pec": "Princeton Election Consortium",
    "dailykos": "Daily Kos",
    "huffpost": "HuffPost",
    "kremp": "Pierre-Antoine Kremp",
    "desart": "DeSart and Holbrook",
    "pollsavvy": "PollSavvy",
    "predictwise_overall": "PredictWise Overall",
    "predictwise_markets": "PredictWise Markets",
}


def published(election):
    """BuzzFeed's own unweighted grades, by forecaster and measure."""
    with (SHARED / "figures/published_scores.csv").open(encoding="utf-8") as file:
        return {
            (BUZZFEED[row["forecaster"]], row["metric"]): float(row["value"])
            for row in csv.DictReader(file)
            if row["election"] == election and row["forecaster"] in BUZZFEED
        }


def assert_graded_as_published(rows, election):
    grades = published(election)
    for name, row in rows.items():
        ours = (row["brier"], row["log_mean"] * math.log(2), row["called"])
        theirs = [grades[name, measure] for measure in ("brier_mean", "ln_mean", "correct")]
        assert ours == approx(theirs, abs=5.1e-5), name


@pytest.mark.parametrize("results", [MIT_2016, ["BuzzFeed's winners, 2016"]], ids=["MIT", "own"])
def test_buzzfeeds_daily_files_give_their_published_scores(cook, results):
    rows = board(cook(US_2016, *results, "BuzzFeed's collection, 2016"))
    assert {name: row["races"] for name, row in rows.items()} == dict.fromkeys(
        BUZZFEED.values(), 51
    )
    assert_graded_as_published(rows, "us2016_president")


def test_buzzfeeds_senate_rows_against_the_mit_file(cook):
    project = cook(
        heading("2016-11-08", "Democrats", "Republicans"),
        "MIT Election Lab, Senate",
        """
        results: {where: {year: 2016}}
        overrides: REMOVE
        ignore_races: [CA, LA]
        floor: 0.0001
        defaults:
          where: {office: S}
          columns: {race: state, time: date, party: party, probability: win_prob}
        forecasters:
          The New York Times: {file: data/nyt.csv}
          Daily Kos: {file: data/dailykos.csv}
          HuffPost: {file: data/huffpost.csv}
          PredictWise Overall: {file: data/predictwise.csv, where: {model: predictwise_overall}}
        """,
    )
    rows = board(project)
    assert [row["races"] for row in rows.values()] == [32] * 4
    assert_graded_as_published(rows, "us2016_senate")


def test_pollsavvy_needs_normalize_in_buzzfeeds_copy_only(cook):
    collection = (US_2016, *MIT_2016, "BuzzFeed's collection, 2016")
    message = refusal(cook(*collection, "forecasters: {PollSavvy: {normalize: false}}"))
    assert "data/pollsavvy.csv, line 2" in message
    assert "sum to 0.01" in message
    assert_graded_as_published(
        board(cook(US_2016, *MIT_2016, "PollSavvy, 2016")), "us2016_president"
    )


def test_a_workbook_with_a_column_per_day(cook):
    project = cook(US_2016, *MIT_2016, "PredictWise, 2016")
    assert bits(project)[0] == 51
    assert project.score(by="race").filter(race="AK")["p_winner"][0] == approx(0.94)


def test_inside_elections_ratings(cook):
    # The corpus has no House results for 2020, so the seats' holders stand in for the winners.
    project = cook(
        heading("2020-11-03", "Democrats", "Republicans"),
        "Inside Elections, 2020 House",
        "results: {file: data/inside_elections_house_2020.csv,"
        " columns: {race: [state, district], winner: party}}",
    )
    table = project.table("ratings")
    assert table["rating"].n_unique() == 9
    assert table.filter(rating="currently-safe-democrat")["races"][0] == 210


def test_germany(cook):
    project = cook(
        "date: 2025-02-23", "Zweitstimme.org, Germany 2025", "Die Bundeswahlleiterin, 2025"
    )
    (row,) = board(project).values()
    assert (row["races"], row["brier"]) == (299, approx(0.06833, abs=5e-6))
    assert re.fullmatch(
        r"Won with under 50%: 29\d of the 299 races.", project.check()["remarks"][0][0]
    )


def test_the_fec_workbook_gives_the_winners_of_2024(cook):
    forecast, files = coin("PA")
    found = races(cook(US_2024, FEC, forecast, files=files))
    harris = "CA CO CT DC DE HI IL MA MD ME MN NH NJ NM NY OR RI VA VT WA"
    assert len(found) == 51
    assert sorted(id for id, race in found.items() if race.winner == "Harris") == harris.split()
    assert sum(race.winner == "Trump" for race in found.values()) == 31
    assert sum(race.weight for race in found.values()) == 538


def senate(cook, *more):
    forecast, files = coin("GA")
    parties = heading("2020-11-03", "Democrats", "Republicans")
    return cook(parties, "MIT Election Lab, Senate", forecast, *more, files=files)


def test_damato_wins_on_three_party_lines(cook):
    year = "{results: {where: {year: 1992}}, overrides: REMOVE}"
    race = races(senate(cook, year))["NY"]
    assert (race.winner, race.winner_name) == ("Republicans", "ALFONSE D'AMATO")
    assert race.votes["Republicans"] == 3_166_994
    assert "add_up: [party_simplified]" in refusal(senate(cook, year, "results: {add_up: false}"))


def test_georgia_2020_is_listed_under_50_percent_and_can_be_overridden(cook):
    as_filed = senate(cook, "overrides: REMOVE")
    assert races(as_filed)["GA"].winner == "Republicans"
    assert "Georgia (DAVID A. PERDUE, 49.7%)" in " ".join(as_filed.check()["remarks"][0])
    georgia = races(senate(cook))["GA"]
    assert (georgia.winner, georgia.status) == ("Democrats", "overridden")


UK_FORECASTS = (
    "Election Maps UK, 2024",
    "The Economist and WeThink, UK 2024",
    "Movement Forward's MRPs, UK 2024",
)
UK_CALLED = {"Election Maps UK": 561, "The Economist": 498, "Survation": 501}


def test_uk_2024(cook):
    tracker = "A tracker of seat totals, UK 2024"
    project = cook(UK, "House of Commons Library, 2024", *UK_FORECASTS, tracker)
    assert dict(project.table("calls").select("forecaster", "called").rows()) == UK_CALLED
    labour = project.table("total_scores").filter(candidate="Labour")
    assert labour.select("result", "estimate").rows() == [(411, 418)]


def test_2022_house_from_distributions_alone(cook):
    project = cook(
        heading("2022-11-08", "Democrats", "Republicans"),
        "candidates: {Democrats: {also: [DEMOCRAT, DEMOCRATIC-FARMER-LABOR]}}",
        "MIT Election Lab, House",
        "Cory McCartan and Mark Rieke, 2022 House",
    )
    assert project.table("total_scores").select("crps", "p_control").rows() == [
        approx((9.9548, 0.11496), abs=5e-5),
        approx((5.3073, 0.2397), abs=5e-5),
    ]


def test_uk_shares_of_every_party(cook):
    chorley = "ignore_races: [E14001170]"
    project = cook(UK, "House of Commons Library, 2024", *UK_FORECASTS[:2], chorley)
    rows = project.table("vote_scores").filter(races=631)
    assert rows.select("candidate", "absolute_error", "signed_error").rows() == [
        (party, approx(miss, abs=5e-5), approx(shared, abs=5e-5))
        for party, miss, shared in [
            ("Labour", 8.3375, -6.5940),
            ("Conservative", 3.8581, 1.7965),
            ("Liberal Democrats", 3.3239, 0.9949),
            ("Reform UK", 3.4635, 1.0658),
            ("Green", 2.5395, 1.0815),
        ]
    ]
