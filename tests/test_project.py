"""The Python API. All data is synthetic."""

import math

import pytest

from ballotscore import InputError, Project
from tests.publish.projects import files, page, replace, synthetic


@pytest.fixture
def project(tmp_path):
    return synthetic(tmp_path, "mayor", "senate")


def total(project, **options):
    return project.score("mayor", **options).filter(forecaster="Model")["log_total"].item()


def test_tables_cover_every_election_or_the_one_named(project):
    assert project.elections() == ["mayor", "senate"]
    for method in (project.score, project.compare, project.check):
        assert set(method()["election"]) == {"mayor", "senate"}
        assert set(method("senate")["election"]) == {"senate"}
    assert total(project) == pytest.approx(math.log2(0.8 * 0.7 * 0.6))
    assert project.score(by="race").height == 2 * 2 * 3
    assert project.track_record().height == 1


def test_tables_write_nothing(project):
    before = files(project.root)
    project.check(), project.score(), project.compare()
    assert files(project.root) == before


def test_weighted_scores_need_weights(project):
    with pytest.raises(InputError, match=r"config/mayor\.yml, line 4.*no weights"):
        project.score(weighted=True)
    replace(project.root / "config/mayor.yml", "winner: winner", "winner: winner, weight: seats")
    row = Project(project.root).score(weighted=True).filter(forecaster="Model")
    assert row["brier"].item() == pytest.approx((3 * 0.04 + 0.09 + 2 * 0.16) / 6)


def test_tables_keep_the_files_as_first_read_and_builds_do_not(project):
    first = total(project)
    replace(project.root / "data/mayor/model.csv", "0.8", "0.4")
    assert total(project) == first
    assert total(Project(project.root)) == pytest.approx(first - 1)
    built = project.build()
    assert (built.folder, built.elections) == (project.root / "site", 2)
    assert "<td>40" in page(project.root, "mayor/races/north")


def test_one_broken_election_does_not_stop_another(project):
    replace(project.root / "data/senate/model.csv", "0.8", "1.2")
    assert project.score("mayor").height == 2
    with pytest.raises(InputError) as caught:
        project.score()
    (problem,) = caught.value.problems
    assert problem.place.startswith("data/senate/model.csv, line 2")


def test_wrong_arguments_are_named(project):
    with pytest.raises(ValueError, match="'state'"):
        project.score(by="state")
    with pytest.raises(ValueError, match="Did you mean 'scores'"):
        project.table("score")
    with pytest.raises(InputError, match="Did you mean 'mayor'"):
        project.score("mayro")
