import pytest

from tests.selection.small import account, chances, election, model, races, results
from tests.support import refusal, write

US = "geography: us-states\n"
OFFICES = US + results("columns: {race: race, office: office, winner: winner}")
MIDTERM = "race,office,winner\nAZ,Senate,Ann\nAZ,Governor,Bob\nNV,Senate,Ann\n"
BY_OFFICE = model("columns: {race: race, office: office}, probabilities: {Ann: p}")


@pytest.mark.parametrize(
    ("config", "result", "forecast"),
    [
        ("", "Doña Ana", " DONA  ANA"),
        ("", "007", "7"),
        ("", "NA", "na"),
        ("aliases: {Munich: [München]}", "Munich", "MUNCHEN"),
        ("aliases: {Munich: [München]}", "München", "Munich"),
        (US, "MAINE CD-2", "ME2"),
        (US + "aliases: {AZ: [Ariz.]}", "Arizona", "Ariz."),
    ],
)
def test_spellings_of_one_race_match(tmp_path, config, result, forecast):
    files = {"results": f"race,winner\n{result},Ann\n", "model": f"race,p\n{forecast},0.5\n"}
    assert election(tmp_path, config, **files).score()["log_total"].to_list() == [-1]


def test_a_near_miss_is_suggested_once_and_never_matched(tmp_path):
    message = refusal(election(tmp_path, model="race,p\nSouth,0.5\nNorht,0.5\nNorht,0.5\n"))
    assert message.startswith("data/model.csv, line 3: the race 'Norht' is not in the results.")
    assert message.count("Did you mean 'North'?") == 1


def test_a_list_of_columns_is_joined_without_its_blanks(tmp_path):
    config = US + results("columns: {race: [state, cd], winner: w}")
    text = "state,cd,w\n23,,Ann\n23,2,Bob\n1,2,Bob\n12,,Bob\n"
    project = election(tmp_path, config, results=text, model="race,p\nME,0.5\n")
    assert list(races(project)) == ["AL-2", "FL", "ME", "ME-2"]


def test_a_files_name_gives_the_race(tmp_path):
    election(tmp_path, "forecasters: {Model: {file: 'data/m/{race}.csv', probabilities: {Ann: p}}}")
    project = write(tmp_path, {"data/m/north.csv": "p\n0.7\n", "data/m/South.csv": "p\n0.1\n"})
    assert [chances(project, race)["Ann"] for race in ("North", "South")] == [0.7, 0.1]


def test_offices_tell_races_apart_and_become_subsets(tmp_path):
    text = "race,office,p\nArizona,senate,0.7\nArizona,Governor,0.1\nNevada,Senate,0.5\n"
    project = election(tmp_path, OFFICES + BY_OFFICE, results=MIDTERM, model=text)
    assert [chances(project, f"AZ {each}")["Ann"] for each in ("Senate", "Governor")] == [0.7, 0.1]
    sizes = dict(project.score().select("subset", "races").rows())
    assert sizes == {"All races": 3, "Senate": 2, "Governor": 1}


def test_the_office_may_be_in_the_races_name(tmp_path):
    config = OFFICES + "ignore_races: [Arizona Governor]"
    project = election(tmp_path, config, results=MIDTERM, model="race,p\nArizona (Senate),0.7\n")
    assert list(races(project)) == ["AZ", "NV"]
    assert chances(project, "AZ")["Ann"] == 0.7


@pytest.mark.parametrize(
    ("config", "said"),
    [
        ("", "'AZ' could be 'AZ Governor', 'AZ Senate'"),
        (model("office: House, columns: {race: race}, probabilities: {Ann: p}"), "no 'House' race"),
        ("calls: {AZ: Ann}", "'AZ' stands for 2 races"),
    ],
)
def test_an_office_is_never_guessed(tmp_path, config, said):
    project = election(tmp_path, OFFICES + config, results=MIDTERM, model="race,p\nAZ,0.5\n")
    assert said in refusal(project)


def test_two_offices_never_merge_into_results_without_one(tmp_path):
    project = election(tmp_path, BY_OFFICE, model="race,office,p\nNorth,P,0.5\nSouth,S,0.5\n")
    assert "the offices 'P', 'S', but the results name no office" in refusal(project)


def test_a_race_that_a_forecaster_lacks_only_lowers_its_coverage(tmp_path):
    assert account(election(tmp_path))["missing"] == ["South"]


def test_a_mistyped_race_to_ignore_is_refused_and_an_absent_one_is_not(tmp_path):
    project = election(tmp_path, "ignore_races: [Moon, Souht]", model="race,p\nNorth,1\nMoon,1\n")
    assert "'Souht', which is to be ignored.\n  Did you mean 'South'?" in refusal(project)
    project = election(tmp_path, "ignore_races: [Moon, Mars]", model="race,p\nNorth,1\nMoon,1\n")
    assert project.load()[0].ignored == ["Moon"]
