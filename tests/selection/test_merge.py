"""Which forecast counts."""

import pytest
from pytest import approx

from ballotscore import InputError
from ballotscore.selection.audit import audit_table, cautions, coverage
from tests.selection.small import DATED, account, assembled, chances, election, model
from tests.support import refusal

TIMED = "columns: {race: race, time: day}, probabilities: {Ann: p}"
MARKET = model(f"kind: market, {DATED}")
DAYS = "race,day,p\nNorth,2020-11-03,0.3\nNorth,2020-11-01,0.1\nNorth,2020-11-02,0.2\n"
HOURS = """
    race,day,p
    North,2020-11-02 23:59,0.1
    North,2020-11-03 00:00,0.2
    North,2020-11-03 04:59,0.3
    North,2020-11-03 05:00,0.4
"""
NEW_YORK = "time_zone: America/New_York"


@pytest.mark.parametrize(
    ("config", "keys", "text", "p"),
    [
        ("", "", DAYS, 0.2),
        ("as_of: 2020-11-01", "", DAYS, 0.1),
        ("as_of: 2020-11-03 12:00", "", DAYS, 0.2),
        ("as_of: 2020-11-03 12:00", "day_means: start", DAYS, 0.3),
        ("", "day_means: start", DAYS, 0.2),
        ("as_of: 2020-11-02 12:00", "", DAYS.replace(",0.", " 00:00,0."), 0.1),
        ("", "", HOURS, 0.1),
        ("as_of: 2020-11-03 00:00", "", HOURS, 0.2),
        (NEW_YORK, "", HOURS, 0.1),
        (NEW_YORK, "time_zone: UTC", HOURS, 0.3),
    ],
)
def test_the_last_forecast_at_or_before_the_cut_off(tmp_path, config, keys, text, p):
    assert chances(election(tmp_path, model(f"{TIMED}, {keys}") + config, model=text))["Ann"] == p


@pytest.mark.parametrize("kind", ["model", "market"])
def test_a_forecaster_with_nothing_by_the_cut_off_is_pointed_out(tmp_path, kind):
    project = election(tmp_path, model(f"{TIMED}, kind: {kind}") + "as_of: 2020-10-01", model=DAYS)
    assert account(project)["left_out"] == ["3 dated after the cut-off"]
    assert "Model has no forecast at or before the cut-off" in cautions(assembled(project))[0][1]
    for method in (project.check, project.score, project.build):
        with pytest.raises(InputError, match="nobody has a forecast by the cut-off"):
            method()


@pytest.mark.parametrize(
    "keys", [TIMED, f"kind: market, {DATED}", "kind: ratings, columns: {race: race, rating: who}"]
)
def test_a_source_of_ignored_races_only_covers_nothing(tmp_path, keys):
    text = "race,day,who,p\nMoon,2020-11-01,Ann,0.5\n"
    project = election(tmp_path, model(keys) + "ignore_races: [Moon]", model=text)
    assert account(project)["missing"] == ["North", "South"]


def test_old_and_undated_forecasts_are_disclosed(tmp_path):
    (old,) = election(tmp_path, model(TIMED), model="race,day,p\nNorth,2020-10-20,0.5\n").load()
    assert "over 7 days older than the cut-off" in cautions(old)[0][1]
    assert account(election(tmp_path))["dates_used"] is None
    assert audit_table([old], [])["dates_used"][-1] == "20 Oct 2020"
    (undated,) = election(tmp_path).load()
    cover = coverage(undated.election, undated.election.forecasters[0])
    assert (cover.undated, cover.dates, cautions(undated)) == (1, [], [])


def test_an_empty_last_forecast_leaves_the_one_before_standing(tmp_path):
    project = election(tmp_path, model(TIMED), model=DAYS.replace("0.2", ""))
    assert chances(project)["Ann"] == 0.1


DROP_OUT = """
    race,day,who,p
    North,2020-11-01,Ann,0.4
    North,2020-11-01,Bob,0.35
    North,2020-11-01,Cy,0.25
    North,2020-11-02,Ann,0.6
    North,2020-11-02,Bob,0.4
    South,2020-11-02,Bob,0.9
"""


def test_a_model_drops_a_candidate_and_a_market_keeps_the_last_price(tmp_path):
    project = election(tmp_path, model(DATED), model=DROP_OUT)
    assert chances(project) == {"Ann": 0.6, "Bob": 0.4, "Cy": 0}
    market = election(tmp_path, MARKET, model=DROP_OUT)
    assert chances(market) == approx({"Ann": 0.48, "Bob": 0.32, "Cy": 0.2})
    assert chances(market, "South") == approx({"Ann": 0.1, "Bob": 0.9})
    origin = market.table("forecasts")["source"][0]
    assert origin == "data/model.csv, lines 4–6"


def test_a_contract_without_a_quote_keeps_its_last_midpoint(tmp_path):
    config = model("kind: market, columns: {race: race, time: day, candidate: who, bid: b, ask: a}")
    text = """
        race,day,who,b,a
        North,2020-11-01,Ann,0.5,0.7
        North,2020-11-01,Bob,0.4,0.4
        North,2020-11-02,Ann,,0.99
        North,2020-11-02,Bob,0.5,0.7
    """
    project = election(tmp_path, config, model=text)
    assert chances(project) == approx({"Ann": 0.5, "Bob": 0.5})
    found = project.load()[0].election
    assert coverage(found, found.forecasters[0]).overround == approx(0.2)


def test_rows_that_agree_count_once(tmp_path):
    project = election(tmp_path, model="race,p,note\nNorth,0.8,a\nNORTH,80%,b\n")
    assert chances(project)["Ann"] == 0.8
    assert account(project)["left_out"] == ["1 repeating another row"]


def test_rows_that_disagree_name_both_lines(tmp_path):
    message = refusal(election(tmp_path, model="race,p\nNorth,0.8\nSouth,0.1\nNorth,0.7\n"))
    assert message.startswith(
        "data/model.csv, line 4: 'North' already has a different forecast at data/model.csv, "
        "line 2. They differ in p ('0.8', '0.7')."
    )


def two_sources(second):
    return f"""
        forecasters:
          Model:
            columns: {{race: race}}
            probabilities: {{Ann: p}}
            sources:
              - {{file: data/model.csv, issued: 2020-11-01}}
              - {{file: data/more.csv, issued: {second}}}
    """


@pytest.mark.parametrize(("issued", "p"), [("2020-10-31", 0.8), ("2020-11-02", 0.6)])
def test_the_latest_of_several_sources_stands_in_each_race(tmp_path, issued, p):
    project = election(tmp_path, two_sources(issued), more="race,p\nNorth,0.6\nSouth,0.3\n")
    assert [chances(project, race)["Ann"] for race in ("North", "South")] == [p, 0.3]


def test_two_sources_may_not_disagree_about_one_moment(tmp_path):
    message = refusal(election(tmp_path, two_sources("2020-11-01"), more="race,p\nNorth,0.6\n"))
    assert "data/more.csv, line 2" in message
    assert "data/model.csv, line 2" in message


def test_two_sources_may_not_disagree_about_a_rating(tmp_path):
    config = two_sources("2020-11-01").replace("probabilities: {Ann: p}", "kind: ratings")
    config = config.replace("race: race", "race: race, rating: r")
    project = election(tmp_path, config, model="race,r\nNorth,Safe\n", more="race,r\nNorth,Lean\n")
    assert "already has a different forecast" in refusal(project)


def test_each_day_has_its_last_forecast_carried_forward(tmp_path):
    text = """
        race,day,p
        North,2020-10-30 09:00,0.125
        North,2020-10-30 18:00,0.25
        North,2020-11-01 09:00,0.5
    """
    daily = election(tmp_path, model(TIMED), model=text).table("daily_scores")
    assert daily["log_mean"].to_list() == [-2, -2, -1, -1]


def test_a_conflict_shows_a_column_that_the_config_does_not_name(tmp_path):
    text = "race,p,model\nNorth,0.8,lite\nNorth,0.7,deluxe\n"
    assert "model ('lite', 'deluxe')" in refusal(election(tmp_path, model=text))
