"""The package works away from the checkout. pip fetches only the build backend."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.publish.projects import git, page
from tests.support import REPOSITORY


def call(folder, *command, **environment):
    done = subprocess.run(
        command, cwd=folder, env=os.environ | environment, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done


@pytest.fixture
def source(tmp_path):
    """A copy of the repository, with only what a package is made from."""
    folder = tmp_path / "source"
    for name in ("ballotscore", "templates", "config", "data"):
        shutil.copytree(REPOSITORY / name, folder / name)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(REPOSITORY / name, folder)
    return folder


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_installed_copy_starts_and_builds_a_project(source, tmp_path, way):
    pip = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
    if way == "wheel":
        call(tmp_path, *pip, "wheel", "--no-deps", source)
        (requirement,) = tmp_path.glob("*.whl")
    else:
        for command in ("init", "add .", "-c commit.gpgSign=false commit --no-verify -m Copy"):
            git(source, *command.split())
        requirement = f"git+{source.as_uri()}"
    target = tmp_path / "installed"
    call(tmp_path, *pip, "install", "--no-deps", "--no-compile", "--target", target, requirement)
    shutil.rmtree(source)

    apart = {"PYTHONPATH": str(target), "XDG_CACHE_HOME": str(tmp_path.parent / "install-cache")}
    where = "from ballotscore.bundled import BUNDLED; print(BUNDLED)"
    assert call(tmp_path, sys.executable, "-c", where, **apart).stdout.startswith(str(target))
    # Neither a wheel nor a folder on this machine is an address that GitHub could install from.
    assert (
        "placeholder" in call(tmp_path, target / "bin/ballotscore", "init", "new", **apart).stderr
    )
    call(tmp_path / "new", target / "bin/ballotscore", "build", **apart)
    assert "The Economist" in page(tmp_path / "new", "us-2020-president")
    assert "vegaEmbed" in (tmp_path / "new/site/assets/ballotscore/vega.js").read_text("utf-8")
