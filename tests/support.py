"""Ways to set up a project for a test. Any data written inline is synthetic."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from ballotscore import InputError, Project

REPOSITORY = Path(__file__).parents[1]
SHARED = REPOSITORY.parent / "shared"
CORPUS = SHARED / "corpus"

needs_shared = pytest.mark.skipif(
    not CORPUS.is_dir(), reason="needs the publishers' files in ../shared"
)


def write(root, files):
    """Write text (dedented) or bytes by path, and return the folder as a Project."""
    for name, content in files.items():
        path = Path(root, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(
            content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode()
        )
    return Project(root)


def copy_bundled(root, *elections):
    """Copy some of the repository's own elections, or all of them, into a new project."""
    for name in elections or Project(REPOSITORY).elections():
        write(root, {f"config/{name}.yml": (REPOSITORY / f"config/{name}.yml").read_bytes()})
        shutil.copytree(REPOSITORY / "data" / name, Path(root, "data", name))
    return Project(root)


def refusal(project):
    """Everything that the project's check complains of, as the command would print it."""
    with pytest.raises(InputError) as caught:
        project.check()
    return str(caught.value)


def run(root, *arguments, **environment):
    """Run the command line in a process of its own."""
    return subprocess.run(
        [sys.executable, "-m", "ballotscore", *map(str, arguments)],
        cwd=root,
        env=os.environ | environment,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
