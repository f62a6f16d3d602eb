"""The second process, which must never leave a command hanging."""

import multiprocessing
import os
import subprocess
import sys
import time

import pytest

from ballotscore import InputError, worker
from ballotscore.config.discover import find_configs

# Large results keep the pipe busy, so that leaving kills the worker in the middle of one.
LEAVE_WHILE_IT_SENDS = """
import time
from ballotscore import worker

for pause in range(5):
    with worker.allowed():
        results = [worker.start(bytes, 30_000_000) for _ in range(20)]
        results[0]()
        time.sleep(pause / 70)
"""


def test_leaving_while_a_result_is_on_its_way_does_not_hang():
    done = subprocess.run(
        [sys.executable, "-c", LEAVE_WHILE_IT_SENDS],
        capture_output=True,
        timeout=60,  # only to end a hang
    )
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_step_runs_here_if_the_worker_is_killed():
    with worker.allowed():
        worker.start(time.sleep, 60)
        result = worker.start(pow, 2, 10)
        for child in multiprocessing.active_children():
            child.kill()
        assert result() == 1024
        assert worker.start(pow, 2, 3)() == 8


def test_a_refusal_comes_back_whole(tmp_path):
    with worker.allowed(), pytest.raises(InputError) as caught:
        worker.start(worker.load)
        worker.run(find_configs, tmp_path)
    assert [problem.place for problem in caught.value.problems] == ["config/"]


def test_a_step_that_the_worker_has_not_begun_runs_here():
    with worker.allowed():
        worker.start(time.sleep, 60)
        assert worker.start(os.getpid)() == os.getpid()


def test_run_waits_for_the_worker():
    with worker.allowed():
        worker.start(time.sleep, 0.2)
        assert (worker.run(os.getpid) != os.getpid()) == worker.is_running()
