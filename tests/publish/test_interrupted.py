"""However a build ends, site/ is whole and the next build is right. All data is synthetic."""

import shutil
import signal
import sys
from types import SimpleNamespace

import pytest

from ballotscore import Project
from tests.publish.projects import (
    GATE,
    append,
    cold,
    files,
    hashes,
    page,
    replace,
    started,
    synthetic,
    until,
    with_hook,
)

# Runs `build`, printing where each change to the disk falls, and is killed before the nth.
DOOMED = """
import os, signal, sys
from ballotscore.cli import main

left, me, root = int(sys.argv.pop()), os.getpid(), os.getcwd() + "/"
CHANGES = {"os.rename", "os.link", "os.remove", "os.rmdir"}

def watch(event, details):
    global left
    writes = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
    if (writes or event in CHANGES) and os.getpid() == me:
        if left == 0:
            os.killpg(me, signal.SIGKILL)
        left -= 1
        print(str(details[0]).startswith(root + "reports/"), flush=True)

sys.addaudithook(watch)
main()
"""
LIMITED = """
import resource, sys
from ballotscore.cli import main

resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv.pop()),) * 2)
main()
"""


def script(root, code, number):
    with started(root, "build", number, command=[sys.executable, "-B", "-c", code]) as process:
        out, error = process.communicate()
    return process.returncode, out, error


@pytest.fixture(scope="module")
def edited(tmp_path_factory):
    """A built project, then an edit that changes some pages and removes one."""
    root = synthetic(tmp_path_factory.mktemp("edited")).root
    Project(root).build()
    old = hashes(root / "site")
    replace(root / "data/mayor/model.csv", "0.8", "0.9")
    append(root / "config/mayor.yml", "ignore_races: [South]\n")
    return SimpleNamespace(root=root, old=old, new=cold(root))


def test_a_build_killed_at_any_point_leaves_a_whole_site(edited, tmp_path):
    code, out, error = script(shutil.copytree(edited.root, tmp_path / "whole"), DOOMED, -1)
    assert code == 0, error
    changes = out.split()
    reports = [n for n, inside in enumerate(changes) if inside == "True"]
    later = range(reports[-1] + 1, len(changes))
    points = [*reports[1 :: len(reports) // 3], *later[:: len(later) // 3 + 1], later[-1]]
    outcomes = set()
    for point in set(points):
        root = shutil.copytree(edited.root, tmp_path / str(point))
        assert script(root, DOOMED, point)[0] == -signal.SIGKILL
        left = hashes(root / "site")
        assert left in (edited.old, edited.new), point
        outcomes.add(left == edited.new)
        # Going back to the old input shows whether the half-written files are still known as ours.
        back = point in reports
        if back:
            synthetic(root)
        Project(root).build()
        assert hashes(root / "site") == (edited.old if back else edited.new), point
        assert not list(root.glob("reports/**/*.partial"))
    assert outcomes == {False, True}


@pytest.mark.parametrize("folder", ["reports", "site"])
def test_a_failed_write_leaves_the_old_site(edited, tmp_path, folder):
    root = shutil.copytree(edited.root, tmp_path / "project")
    largest = max(path.stat().st_size for path in files(root / "reports/mayor").values())
    code, _, error = script(root, LIMITED, largest // 2 if folder == "reports" else largest + 2000)
    assert code == 1
    assert "File too large" in error and "free space" in error and "Traceback" not in error
    assert hashes(root / "site") == edited.old
    Project(root).build()
    assert hashes(root / "site") == edited.new


def test_two_builds_at_once_take_turns(root):
    with_hook(root, GATE)
    with started(root, "build") as first:
        until((root / ".held").exists, first)
        replace(root / "config/mayor.yml", "title: Synthetic", "title: Later")
        with started(root, "build") as second:
            assert any("Waiting for another build" in line for line in second.stderr)
            (root / ".go").touch()
            assert (first.wait(), second.wait()) == (0, 0)
    assert "Later mayor" in page(root)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(root)
        assert hashes(root / "site") == cold(root)
