"""Time a command in a process of its own, as a user would run it."""

import json
import re
import shutil
import statistics
import subprocess
import sys
import time
import urllib.request
from contextlib import suppress
from pathlib import Path

import psutil

BALLOTSCORE = [str(Path(sys.executable).with_name("ballotscore"))]


def seconds(command, folder, *, before=None, repeats=1, environment=None):
    """The median wall time. `before` runs ahead of each repeat, untimed."""
    times = []
    for _ in range(repeats):
        if before:
            before()
        start = time.perf_counter()
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True)
        times.append(time.perf_counter() - start)
        if done.returncode:
            raise SystemExit(done.stderr.decode())
    return statistics.median(times)


def cost(command, folder, cap=None):
    """The seconds of CPU, and the most megabytes that it and its children held at once.

    Past `cap` megabytes they are killed.
    """
    process = psutil.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    peak, cpu = 0, {}
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in family))
            cpu |= {each.pid: sum(each.cpu_times()[:2]) for each in family}
            for each in family if cap and peak > cap * 1e6 else ():
                each.kill()
        time.sleep(0.02)
    if process.returncode:
        raise SystemExit(f"{command} failed in {folder}, holding {peak / 1e6:.0f} MB")
    return sum(cpu.values()), peak / 1e6


def megabytes(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6


def clear(project):
    for name in ("site", "reports", ".ballotscore"):
        shutil.rmtree(project / name, ignore_errors=True)


def baseline(data, limit=None):
    """The baseline's own account of its stages, with its wall time."""
    out = data / "baseline"
    shutil.rmtree(out, ignore_errors=True)
    command = [sys.executable, Path(__file__).with_name("baseline.py"), data, out]
    start = time.perf_counter()
    done = subprocess.run(
        [*command, *(["--limit", str(limit)] if limit else [])], capture_output=True, check=True
    )
    wall = time.perf_counter() - start
    shutil.rmtree(out)
    return json.loads(done.stdout.splitlines()[-1]) | {"wall": wall}


def edit_subset(project):
    """Widen one election's contested subset, so that races move into it. Returns the election."""
    config = sorted((project / "config").glob("*.yml"))[0]
    text = config.read_text()
    low = re.search(r"between:\n +- ([\d.]+)", text)
    changed = "0.02" if low[1] == "0.1" else "0.1"
    config.write_text(text[: low.start(1)] + changed + text[low.end(1) :])
    return config.stem


def serve_seconds(project, repeats):
    """From saving the edit to holding the new page, by the route that a browser takes."""
    command = [*BALLOTSCORE, "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=project, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = next(m[0] for line in server.stderr if (m := re.search(r"http://\S+/", line)))

            def get(path):
                with urllib.request.urlopen(address + path) as reply:
                    return reply.read().decode()

            times = []
            for _ in range(repeats + 1):
                time.sleep(2)
                version = re.search(r'"version": "(\w+)"', get(""))[1]
                start = time.perf_counter()
                election = edit_subset(project)
                get(f".ballotscore/poll?{version}")
                get(f"{election}/")
                times.append(time.perf_counter() - start)
            return statistics.median(times[1:])
        finally:
            server.terminate()
