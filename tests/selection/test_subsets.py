import pytest

from ballotscore.text.words import english
from tests.selection.small import election, results
from tests.support import refusal

SETTING = """
defaults: {columns: {race: race}}
forecasters:
  One: {file: data/model.csv, probabilities: {Ann: one}}
  Two: {file: data/model.csv, probabilities: {Ann: two}}
"""
RESULTS = "race,winner,size,area,lead\nA,Ann,3,East,1\nB,Bob,15,West,9\nC,Ann,20,West,2\n"
KEYS = "columns: {race: race, winner: winner, weight: size}, known_before: area"


def project(root, rules, keys=KEYS, text=RESULTS):
    return election(
        root,
        f"{SETTING}{results(keys)}subsets: {{{rules}}}",
        results=text,
        model="race,one,two\nA,0.9,0.1\nB,0.5,0.901\nC,0.99,\n",
    )


def subsets(project):
    found = project.load()[0].election
    return {
        each.name: (
            "".join(r.id for r, has in zip(found.races, each.races, strict=True) if has),
            each,
        )
        for each in found.subsets
    }


@pytest.mark.parametrize(
    ("rule", "members", "hindsight"),
    [
        ("races: [c, A]", "AC", False),
        ("contested: {}", "AB", False),
        ("contested: {at_least: 2}", "A", False),
        ("contested: {between: [0.4, 0.6]}", "B", False),
        ("covered_by: [one, Two]", "AB", False),
        ("where: {size: {min: 15}}", "BC", False),
        ("where: {size: {min: 4, max: 15}}", "B", False),
        ("where: {area: west}", "BC", False),
        ("where: {area: [East, Arctic]}", "A", False),
        ("where: {area: {not: West}}", "A", False),
        ("where: {lead: {max: 2}}", "AC", True),
        ("where: {winner: Ann}", "AC", True),
        ("except: Later", "BC", False),
        ("except: Close", "B", True),
        ("except: Races everyone forecast", "C", False),
        ("covered_by: Two, where: {area: West}", "B", False),
        ("races: A, except: Later", "", False),
    ],
)
def test_each_rule(tmp_path, rule, members, hindsight):
    rules = f"Mine: {{{rule}}}, Later: {{races: A}}, Close: {{where: {{lead: [1, 2]}}}}"
    races, subset = subsets(project(tmp_path, rules))["Mine"]
    assert (races, subset.from_results) == (members, hindsight)


def test_the_rule_in_words(tmp_path):
    _, subset = subsets(project(tmp_path, "S: {contested: {at_least: 2}, covered_by: Two}"))["S"]
    assert english().say(subset.rule) == (
        "Races where at least 2 forecasters gave some candidate between 10% and 90% "
        "and that Two covered."
    )


def test_shared_races_are_a_subset_only_where_coverage_differs(tmp_path):
    found = {name: races for name, (races, _) in subsets(project(tmp_path, "")).items()}
    assert found == {"All races": "ABC", "Races everyone forecast": "AB"}
    assert list(subsets(election(tmp_path, model="race,p\nNorth,1\nSouth,0\n"))) == ["All races"]


def test_a_column_that_depends_on_whose_row_won_is_hindsight(tmp_path):
    keys = "columns: {race: race, candidate: who, won: won}, known_before: incumbent"
    text = "race,who,won,incumbent\nA,Ann,1,yes\nA,Bob,0,no\nB,Bob,1,no\nB,Ann,0,yes\nC,Ann,1,no\n"
    races, subset = subsets(project(tmp_path, "S: {where: {incumbent: yes}}", keys, text))["S"]
    assert (races, subset.from_results) == ("A", True)


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ("S: {races: [A, Z]}", "the race 'Z' is not in the results"),
        ("S: {covered_by: Twoo}", "Did you mean 'Two'?"),
        ("S: {where: {aera: West}}", "Did you mean 'area'?"),
        ("S: {where: {area: Arctic}}", "Choose from 'East', 'West'"),
        ("S: {where: {area: [East, Westt]}}", "Did you mean 'West'?"),
        ("S: {except: Nothing}", "there is no subset 'Nothing'"),
        ("S: {except: T}, T: {except: S}", "cannot be defined through itself"),
        ("S: {contested: {between: [0.9, 0.1]}}", "reversed"),
        ("S: {}", "has no rule"),
        ("all races: {races: A}", "is built in"),
    ],
)
def test_faulty_rules_point_to_the_config(tmp_path, rules, said):
    message = refusal(project(tmp_path, rules))
    assert message.startswith("config/test.yml, line")
    assert said in message
