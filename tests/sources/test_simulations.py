import pytest

from tests.selection.small import account, assembled, election, model, results
from tests.support import refusal

SHARES = "run,North,South\n1,0.6,0.4\n2,0.6,0.5\n3,0.5,0.4\n4,0.6,0.7\n"


def simulated(
    root, draws, keys="", config="", forecast="race,day,p\nNorth,2020-11-01,0.8\n", **files
):
    source = "columns: {race: race, time: day}, probabilities: {Ann: p}"
    config += "\n" + model(f"{source}, simulations: {{file: data/draws.csv, {keys}}}")
    return election(root, config, draws=draws, model=forecast, **files)


@pytest.mark.parametrize(
    ("draws", "keys"),
    [
        (SHARES, ""),
        ("South,North\n40,60\n50,60\n40,50\n70,60\n", "unit: percent"),
        ("North,South\nAnn,Bob\nD,R\nBob,Bob\nann,Ann\n", ""),
        ("North,South\nAnn,Bob\nD,R\nBob,Cy\nann,Ann\n", ""),
        ("North,South\n1,0\n1,0\n0,0\n1,1\n", ""),
        ("North,South\nTRUE,FALSE\nTRUE,FALSE\nFALSE,FALSE\nTRUE,TRUE\n", "holds: winners"),
    ],
)
def test_shares_names_and_flags_give_the_same_map(tmp_path, draws, keys):
    config = "candidates: {Ann: {also: D}, Bob: {also: R}, Cy: }" if "Cy" in draws else ""
    forecast = "race,day,p\nNorth,2020-11-01,1\n"
    table = simulated(tmp_path, draws, keys, config, forecast).table("map_scores")
    assert table.select("races", "draws", "matches").rows() == [(2, 4, 2)]


def test_columns_and_races_that_do_not_match_are_listed(tmp_path):
    project = simulated(tmp_path, "North,Suoth\n0.6,0.4\n0.4,0.4\n")
    assert account(project, role="simulations")["remarks"] == [
        "Races without a column: 'South'.",
        "Columns that are not scored races: 'Suoth'.",
    ]


@pytest.mark.parametrize(
    ("draws", "keys", "said"),
    [
        ("North,South\n0.6,0.4\n0.6,\n", "", "draws.csv, line 3: 'South' is empty in this draw"),
        ("North,South\n60,40\n", "", "`unit: percent`"),
        ("North,South\nAnn,Bobb\n", "", "Did you mean 'Bob'?"),
        ("North,South\nAnn,\nAnn,Bob\n", "", "line 2: 'South' holds '', which names no candidate"),
        ("a,b\n0.6,0.4\n", "", "no column names a race"),
        ("North,NORTH\n0.6,0.4\n", "", "both name the race 'North'"),
        ("North,South,n\n1,0,\n1,0,1\n", "columns: {total: n}", "line 2: 'n' is empty"),
        ("North,South,seat\n1,0,1\n", "columns: {total: seats}", "Did you mean 'seat'?"),
        ("North,South,n\n1,0,9\n", "columns: {total: n}", "`total: {result: 306}`"),
    ],
)
def test_faulty_draws_are_refused(tmp_path, draws, keys, said):
    assert said in refusal(simulated(tmp_path, draws, keys))


@pytest.mark.parametrize(
    ("config", "totals", "result", "mean"),
    [("", (1, 2), 1, 1.5), ("total: {result: 12}", (10, 20), 12, 15)],
)
def test_totals(tmp_path, config, totals, result, mean):
    draws = "North,South,N\n1,0,{}\n1,1,{}\n".format(*totals)
    table = simulated(tmp_path, draws, "columns: {total: n}", config).table("map_scores")
    assert table.select("total_result", "total_mean").rows() == [(result, mean)]


def test_a_column_that_fits_two_offices_needs_one(tmp_path):
    config = results("columns: {race: race, office: office, winner: winner}")
    text = "race,office,winner\nNorth,House,Ann\nSouth,House,Bob\nSouth,Senate,Ann\n"
    assert "Set `office`" in refusal(simulated(tmp_path, SHARES, "", config, results=text))
    project = simulated(tmp_path, SHARES, "office: House", config, results=text)
    assert project.table("map_scores")["matches"].to_list() == [2]


@pytest.mark.parametrize(
    ("keys", "config"), [("issued: 2020-11-03", ""), ("", "as_of: 2020-10-01")]
)
def test_draws_from_after_the_cut_off_are_not_scored(tmp_path, keys, config):
    project = simulated(tmp_path, SHARES, keys, config)
    assert assembled(project).election.forecasters[0].draws is None
    assert account(project, role="simulations")["rows_kept"] == 0


def test_undated_draws_beside_late_forecasts_are_refused(tmp_path):
    forecast = "race,day,p\nNorth,2020-11-01,0.8\nNorth,2020-11-04,1\n"
    assert "with `issued`" in refusal(simulated(tmp_path, SHARES, forecast=forecast))
