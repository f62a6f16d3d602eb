"""Small projects of synthetic elections, and ways to look at what a build makes of them."""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress

from ballotscore import Project
from tests.support import write

COMMAND = [sys.executable, "-m", "ballotscore"]
SETTINGS = "INHERIT: reports/.mkdocs.yml\nsite_name: Synthetic\nsite_url: https://example.org/x/\n"
RESULTS = "race,winner,seats\nNorth,Ann,3\nSouth,Bob,1\nWest,Ann,2\n"
MODEL = "race,p\nNorth,0.8\nSouth,0.3\nWest,0.6\n"
MARKET = "race,p\nNorth,0.7\nSouth,0.4\nWest,0.4\n"
CONFIG = """\
title: Synthetic {name}
date: 2020-11-03
candidates: {{Ann: {{}}, Bob: {{}}}}
results: {{file: data/{name}/results.csv, columns: {{race: race, winner: winner}}}}
defaults: {{columns: {{race: race}}, probabilities: {{Ann: p}}}}
forecasters:
  Model: {{file: data/{name}/model.csv}}
  Market: {{file: data/{name}/market.csv}}
"""
# Holds a build in the middle of MkDocs's work until the file `.go` appears.
GATE = """
import pathlib, time

def on_env(env, **_):
    pathlib.Path(".held").touch()
    while not pathlib.Path(".go").exists():
        time.sleep(0.01)
"""


def synthetic(root, *elections):
    files = {"mkdocs.yml": SETTINGS}
    for name in elections or ["mayor"]:
        files[f"config/{name}.yml"] = CONFIG.format(name=name)
        for stem, text in (("results", RESULTS), ("model", MODEL), ("market", MARKET)):
            files[f"data/{name}/{stem}.csv"] = text
    return write(root, files)


def with_hook(root, code):
    write(root, {"hook.py": code, "mkdocs.yml": SETTINGS + "hooks: [hook.py]\n"})


def replace(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def append(path, text):
    with path.open("a", encoding="utf-8") as file:
        file.write(text)


def files(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path for path in paths}


def hashes(folder):
    return {name: hashlib.sha1(p.read_bytes()).hexdigest() for name, p in files(folder).items()}


def page(root, address=""):
    return (root / "site" / address / "index.html").read_text(encoding="utf-8")


def cold(root, election=None, own=()):
    """The site that the same inputs give in a new folder. `own` names the user's pages."""
    with tempfile.TemporaryDirectory() as folder:
        made = shutil.ignore_patterns("site", "reports", ".ballotscore", ".git")
        shutil.copytree(root, folder, ignore=made, dirs_exist_ok=True)
        write(folder, {name: (root / name).read_bytes() for name in own})
        return hashes(Project(folder).build(election).folder)


def tool(root, *command):
    done = subprocess.run([sys.executable, "-m", *command], cwd=root, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    done = subprocess.run(
        ["git", *identity, *map(str, arguments)], cwd=folder, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@contextmanager
def started(root, *arguments, command=COMMAND, **options):
    """A command in a process group of its own, as a shell starts it. It ends with the block."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    with subprocess.Popen(
        [*command, *map(str, arguments)],
        cwd=root,
        encoding="utf-8",
        start_new_session=True,
        # Tests that run in the background would hand down an ignored Ctrl+C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **options,
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def press_ctrl_c(process):
    os.killpg(process.pid, signal.SIGINT)


def until(condition, process):
    """Wait for something that a running command should do. The limit only ends a hang."""
    for _ in range(3000):
        ended = process.poll() is not None  # asked first: its last act may be the awaited one
        if found := condition():
            return found
        assert not ended, f"The command ended with {process.returncode}."
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.02)
    raise AssertionError("The command never got there.")
