import pytest
import yaml

from ballotscore import Project
from tests.selection.small import election
from tests.support import CORPUS, needs_shared, write


def inspected(root, text, name="data/model.csv"):
    return write(root, {name: text}).inspect(name)


def source_in(block):
    config = yaml.load(block, yaml.BaseLoader)
    return config.get("results") or config["forecasters"]["NAME"]


def test_columns_are_described(tmp_path):
    text = """
        A title
        state,day,p,pct,n,won,note,none
        Ohio,2020-11-01,.5,47,"1,200",true,a,
        Iowa,2020-11-02,$0.25,10.7,900,false,a,
    """
    found = inspected(tmp_path, text)
    assert (found.rows, found.header) == (2, "line 2")
    assert [column.looks_like for column in found.columns] == [
        *("us-states", "time", "0 to 1", "0 to 100", "number", "yes or no", "text", "empty")
    ]
    assert found.columns[0][2:] == (2, ["Ohio", "Iowa"])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("model", "race,p_Ann,p_Bob\nNorth,0.5,0.5\nSouth,0.5,0.5\n"),
        ("model", "seat,Ann,Bob\nNorth,50,50\nSouth,50,50\n"),
        (
            "model",
            'race,candidate,"chance: %"\nNorth,Ann,50\nNorth,Bob,50\nSouth,Bob,50\nSouth,Ann,50\n',
        ),
        ("results", "race,winner\nNorth,Ann\nSouth,Bob\n"),
        ("results", "race,who,votes\nNorth,Ann,900\nNorth,Bob,1\nSouth,Ann,2\nSouth,Bob,300\n"),
        ("results", "race,Ann,Bob,Total\nNorth,900,200,1100\nSouth,300,400,700\n"),
    ],
)
def test_the_block_works_as_printed(tmp_path, name, text):
    block = inspected(tmp_path, text, f"data/{name}.csv").config
    files = {"model": "race,p\nNorth,0.5\nSouth,0.5\n", name: text}
    assert election(tmp_path, block, **files).score()["log_total"].to_list() == [-2]


def test_ambiguous_dates_are_left_to_the_user(tmp_path):
    block = inspected(tmp_path, "race,date,p\nNorth,11/2/20,0.5\n").config
    assert "Does the month or the day come first in 'date'? Taken: %m/%d/%y. Or: %d/%m/%y" in block


@pytest.mark.parametrize("text", ["a\nx\n", "a,b\n,\n1,\n", "race,p,p\nN,0.5,0.2\n"])
def test_a_poor_file_still_gives_a_block(tmp_path, text):
    assert source_in(inspected(tmp_path, text).config)["file"] == "data/model.csv"


# For each file, some keys of the block or of its `columns`.
EXPECTED = """
538/2024_pres_states_timeseries.json:
  {probabilities: {dem: latest.latest.dem, rep: latest.latest.rep}, unit: percent}
538/checking-our-work/president_election_night.csv:
  {race: [state, district], time: forecast_date, probability: probwin}
538/forecast_results_2018.csv:
  probabilities: {Democrat: Democrat_WinProbability, Republican: Republican_WinProbability}
538/historical-senate-predictions.csv: {candidate: candidate, probability: forecast_prob}
538/presidential_state_toplines_2020.csv:
  {time: timestamp, probabilities: {inc: winstate_inc, chal: winstate_chal}}
538/senate_seat_forecast_2018.csv:
  {candidate: candidate, forecaster: model, probability: win_probability}
buzzfeed2016/nyt.csv: {race: state, time: date, probability: win_prob}
buzzfeed2016/raw/pollsavvy_1107.csv:
  probabilities: {Clinton: winprob_Clinton, Trump: winprob_Trump, McMullin: winprob_McMullin}
buzzfeed2016/winners.csv: {race: state, winner: winner}
economist/2020-11-02/state_averages_and_predictions_topline.csv:
  probabilities: {projected_win_prob: projected_win_prob}
germany2025/forecast_districts.json: {probability: probability, unit: percent}
germany2025/kerg2.csv: {candidate: Gruppenname, votes: Anzahl}
polymarket/2024_states/PA_daily.csv: {race: PA}
predictit/2020_states/Ohio.csv:
  {race: Ohio, probability: CloseSharePrice, kind: market}
ratings/inside_elections_house_2020.csv: {race: [state, district], rating: rating, kind: ratings}
results/1976-2020-senate.csv: {race: [state, special], candidate: candidate, votes: candidatevotes}
results/election_results_senate.csv: {candidate: candidate_name, party: ballot_party}
results/fec-results-2024.xlsx: {race: STATE, total: TOTAL VOTES}
"""


@needs_shared
@pytest.mark.parametrize(("path", "keys"), yaml.load(EXPECTED, yaml.BaseLoader).items())
def test_the_block_is_a_useful_start_on_real_files(path, keys):
    source = source_in(Project(CORPUS).inspect(path).config)
    found = source | source.get("columns", {})
    assert {key: found.get(key) for key in keys} == keys


@needs_shared
def test_a_column_per_state_is_taken_for_simulations():
    block = (
        Project(CORPUS)
        .inspect("economist/economist_model_output.zip", member="simulations.csv")
        .config
    )
    assert source_in(block)["simulations"]["member"] == "simulations.csv"


def test_a_column_of_models_is_not_taken_for_candidates(tmp_path):
    text = "model,state,chance\nA,Ohio,20%\nB,Ohio,35%\nA,Iowa,30%\nB,Iowa,25%\n"
    assert list(source_in(inspected(tmp_path, text).config)["probabilities"].values()) == ["chance"]
