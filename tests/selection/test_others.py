from math import log2

import pytest
from pytest import approx

from tests.trial import bits, holds, trial


def mayor(root, winner, m, n, **config):
    """Each forecast is written as "Ada .6, Bo .4"."""
    files = {
        name: "race,who,p|"
        + "".join(f"Mayor,{pair.replace(' ', ',')}|" for pair in text.split(", "))
        for name, text in (("f.csv", m), ("g.csv", n))
    }
    config = {"candidates": "[Ada, Bo, Cy, Di]"} | config
    return trial(
        root,
        f"race,winner|Mayor,{winner}|",
        files=files,
        defaults="{columns: {race: race, candidate: who, probability: p}}",
        forecasters="{M: {file: f.csv}, N: {file: g.csv}}",
        **config,
    )


@pytest.mark.parametrize(
    ("winner", "m", "n", "chances"),
    [
        ("Cy", "Ada .6, Bo .2, Other .2", "Ada .6, Bo .3, Cy .04, Other .06", (0.2, 0.1)),
        ("Cy", "Ada .6, Bo .2, Field .2", "Ada .6, Bo .3, Cy .04, Others .06", (0.2, 0.1)),
        ("Cy", "Ada .6, Bo .2, Other .2", "Ada .6, Bo .3, Cy .04, Di .06", (0.2, 0.1)),
        ("Cy", "Ada .6, Bo .2, Other .2", "Ada .6, Cy .04, Other .36", (0.4, 0.4)),
        ("Other", "Ada .6, Bo .2, Other .2", "Ada .6, Bo .3, Cy .04, Other .06", (0.2, 0.1)),
        ("Ada", "Ada .6, Bo .2, Other .2", "Ada .5, Bo .4, Cy .04, Other .06", (0.6, 0.5)),
        ("Cy", "Ada .6, Cy .1, Other .3", "Ada .6, Bo .3, Cy .04, Other .06", (0.1, 0.04)),
    ],
)
def test_everyone_is_scored_on_the_same_group(tmp_path, winner, m, n, chances):
    project = mayor(tmp_path, winner, m, n)
    assert (bits(project), bits(project, "N")) == approx(tuple(map(log2, chances)))


def test_the_brier_score_is_on_the_group_and_subsets_are_not(tmp_path):
    forecasts = "Ada .93, Other .07", "Ada .88, Cy .06, Other .06"
    project = mayor(tmp_path, "Cy", *forecasts, subsets="{Close: {contested: {between: [.1, .2]}}}")
    assert project.score(by="race")["brier"].to_list() == approx([0.93**2, 0.88**2])
    assert project.table("subsets").filter(subset="Close").is_empty()


def test_an_unknown_winner_may_be_a_misspelling_and_not_one_of_the_others(tmp_path):
    forecast = "Ada .6, Bo .2, Other .2"
    holds(mayor(tmp_path, "Democratic", forecast, forecast), "named by neither")
