import os

import pytest

from tests.publish.projects import synthetic


@pytest.fixture
def root(tmp_path):
    return synthetic(tmp_path / "project").root


@pytest.fixture(autouse=True)
def plain_git(monkeypatch, tmp_path):
    """git with none of the machine's settings, and no identity to fall back on."""
    settings = tmp_path / "gitconfig"
    settings.write_text("[user]\nuseConfigOnly = true\n[init]\ndefaultBranch = main\n")
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(settings))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path))
