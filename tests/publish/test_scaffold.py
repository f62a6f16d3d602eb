"""`init`, and the workflow that it writes."""

import json
import os
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest
import yaml

from ballotscore import InputError, Project
from ballotscore.publish.scaffold import WORKFLOW, workflow
from tests.publish.projects import git, hashes, page
from tests.support import REPOSITORY, run, write

ADDRESS = "git+https://example.org/us/ballotscore.git"


@pytest.fixture(autouse=True)
def installed_from(monkeypatch):
    """Stands in for pip's record of where this copy came from."""
    record, real = {}, metadata.PathDistribution.read_text
    monkeypatch.setattr(
        metadata.PathDistribution,
        "read_text",
        lambda self, name: json.dumps(record) if name == "direct_url.json" else real(self, name),
    )
    return record


def read_workflow(root):
    return yaml.safe_load((root / WORKFLOW).read_text())


def run_steps(root, tools, gh="exit 0"):
    """The workflow's shell steps, until one fails. pip and gh only record how they were called."""
    for name, end in (("python", "exit 0"), ("gh", gh)):
        write(tools, {name: f'#!/bin/sh\necho "{name} $*"\n{end}\n'})
        (tools / name).chmod(0o755)
    spec, said = read_workflow(root), ""
    path = os.pathsep.join([str(tools), str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | spec["env"] | {"PATH": path, "GITHUB_REPOSITORY": "us/scores"}
    for step in spec["jobs"]["publish"]["steps"]:
        if "run" in step:
            command = ["bash", "-e", "-c", step["run"]]
            done = subprocess.run(command, cwd=root, env=environment, capture_output=True)
            said += (done.stdout + done.stderr).decode()
            if done.returncode:
                break
    return done.returncode, said


def test_a_new_project_is_published_by_its_workflow(tmp_path):
    done = run(tmp_path, "init", "new", "--source", ADDRESS)
    assert (done.returncode, done.stdout) == (0, "")
    assert "placeholder" not in done.stderr
    git(tmp_path, "init", "--bare", "remote.git")
    for command in ("init", "add .", "commit -m Start", "push ../remote.git main"):
        git(tmp_path / "new", *command.split())
    git(tmp_path, "clone", "--depth=1", (tmp_path / "remote.git").as_uri(), "runner")

    # gh fails until Pages is switched on, which cannot be done before the branch exists.
    code, said = run_steps(runner := tmp_path / "runner", tmp_path / "tools", gh="exit 1")
    assert code == 0, said
    assert f"python -m pip install {ADDRESS}\n" in said
    assert "gh api --method POST repos/us/scores/pages/builds\n::warning::Choose the gh-" in said
    assert "The Economist" in page(runner, "us-2020-president")
    assert "2020 US presidential" in git(tmp_path / "remote.git", "show", "gh-pages:index.html")
    assert git(runner, "status", "--porcelain") == "?? reports/index.md"


def test_the_config_points_editors_at_its_schema(tmp_path):
    Project(tmp_path).init()
    first_line = (tmp_path / "config/us-2020-president.yml").read_text("utf-8").splitlines()[0]
    schema = tmp_path / "config" / first_line.removeprefix("# yaml-language-server: $schema=")
    assert "forecasters" in json.loads(schema.read_text())["properties"]


def test_nothing_is_overwritten(tmp_path):
    mine = {"mkdocs.yml": "mine", "config/us-2020-president.yml": "mine", WORKFLOW: "mine"}
    root = write(tmp_path / "new", mine).root
    (root / ".gitignore").symlink_to("nowhere")
    said = "\n".join(Project(root).init())
    assert {name: (root / name).read_text() for name in mine} == mine
    assert (root / ".gitignore").is_symlink() and not (root / "nowhere").exists()
    assert all(f"Kept your {name}" in said for name in mine)
    assert (root / "data/us-2020-president/results.csv").is_file()
    before = hashes(root)
    Project(root).init(ADDRESS)
    assert hashes(root) == before


def test_a_file_in_place_of_the_folder_is_explained(tmp_path):
    write(tmp_path, {"new": "mine"})
    with pytest.raises(InputError, match="Choose another folder"):
        Project(tmp_path / "new").init()


@pytest.mark.parametrize(
    "source",
    [
        ADDRESS,
        "https://me:hidden@example.org/us/ballotscore.git",
        "https://hidden@example.org/us/ballotscore.git?token=hidden",
        "git@example.org:us/ballotscore.git",
        "ssh://git@example.org:22/us/ballotscore.git",
    ],
)
def test_the_address_is_one_for_a_runner_with_no_credentials(tmp_path, installed_from, source):
    Project(tmp_path / "given").init(source)
    assert read_workflow(tmp_path / "given")["env"] == {"BALLOTSCORE_SOURCE": ADDRESS}
    installed_from |= {"url": source, "vcs_info": {"vcs": "git", "commit_id": "abc123"}}
    Project(tmp_path / "found").init()
    assert read_workflow(tmp_path / "found")["env"] == {"BALLOTSCORE_SOURCE": f"{ADDRESS}@abc123"}


@pytest.mark.parametrize(
    "source", ["ballotscore", "../ballotscore", "file:///ballotscore", 'https://example.org/"$(x)']
)
def test_a_source_that_is_no_git_server_is_refused(tmp_path, source):
    with pytest.raises(InputError, match=r"^--source"):
        Project(tmp_path / "new").init(source)
    assert not (tmp_path / "new").exists()


def test_with_no_address_the_workflow_fails_clearly_and_installs_nothing(tmp_path):
    assert "placeholder" in Project(tmp_path / "new").init()[0]
    code, said = run_steps(tmp_path / "new", tmp_path / "tools")
    assert code == 1
    assert said.startswith("::error::Set BALLOTSCORE_SOURCE") and "pip" not in said


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint on PATH")
def test_the_workflow_passes_actionlint(tmp_path):
    Project(tmp_path).init()
    done = subprocess.run(["actionlint", WORKFLOW], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")


def test_this_repository_has_the_same_workflow():
    assert (REPOSITORY / WORKFLOW).read_bytes() == workflow(".")
