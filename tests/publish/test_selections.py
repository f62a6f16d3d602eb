"""An edit that cannot change which forecasts count reads none of them again."""

import pytest
import yaml

from ballotscore import InputError, Project, progress
from tests.pages.synthetic import deep
from tests.publish.projects import cold, hashes


def edit(root, **keys):
    path = min(root.glob("config/*.yml"))
    config = yaml.safe_load(path.read_text("utf-8")) | keys
    path.write_text(yaml.safe_dump(config, sort_keys=False), "utf-8")
    return config


def read_by_a_build(root, monkeypatch):
    steps = []
    monkeypatch.setattr(progress, "listeners", [lambda doing, _: steps.append(doing)])
    Project(root).build()
    return {step.removeprefix("Reading ") for step in steps if step.startswith("Reading ")}


def test_a_new_subset_floor_and_title_read_only_the_results(tmp_path, monkeypatch):
    deep(tmp_path)  # with histories, draws, vote shares and a map
    edit(tmp_path)
    assert len(read_by_a_build(tmp_path, monkeypatch)) > 2
    subsets = {"Close": {"contested": {"between": [0.3, 0.7]}}}
    config = edit(tmp_path, title="Renamed", floor=0.05, subsets=subsets, notes=["Synthetic."])
    assert read_by_a_build(tmp_path, monkeypatch) == {config["results"]["file"]}
    assert hashes(tmp_path / "site") == cold(tmp_path)


def test_a_new_cut_off_reads_the_forecasts_again(tmp_path, monkeypatch):
    deep(tmp_path)
    config = edit(tmp_path)
    first = read_by_a_build(tmp_path, monkeypatch)
    edit(tmp_path, as_of=f"{config['date']} 01:00")
    assert read_by_a_build(tmp_path, monkeypatch) == first


def test_a_faulty_subset_is_still_refused(tmp_path):
    deep(tmp_path)
    edit(tmp_path)
    Project(tmp_path).generate()
    edit(tmp_path, subsets={"Typo": {"races": ["Nowhere"]}})
    with pytest.raises(InputError, match="'Nowhere' is not in the results"):
        Project(tmp_path).generate()
