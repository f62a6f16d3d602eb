"""Progress, Ctrl+C and closed pipes. All data is synthetic."""

import os
import pty
from contextlib import suppress

import pytest

from ballotscore import progress
from ballotscore.cli.console import progress_display
from tests.publish.projects import GATE, hashes, press_ctrl_c, started, synthetic, until, with_hook

HIDE_CURSOR, SHOW_CURSOR = b"\x1b[?25l", b"\x1b[?25h"


@pytest.fixture
def slow(tmp_path):
    """A project with a site, whose next build waits in the middle."""
    synthetic(tmp_path).build()
    with_hook(tmp_path, GATE)
    return tmp_path


def test_a_log_gets_plain_progress_and_ctrl_c_keeps_the_site(slow):
    before = hashes(slow / "site")
    with started(slow, "build") as process:
        until((slow / ".held").exists, process)
        line = process.stderr.readline()
        press_ctrl_c(process)
        out, rest = process.communicate(timeout=60)  # only to end a hang
    assert "…" in line and "\x1b" not in line
    assert (process.returncode, out) == (130, "")
    assert "Traceback" not in rest
    assert hashes(slow / "site") == before


def test_a_terminal_gets_a_bar_that_is_cleared_away(slow):
    screen, terminal = pty.openpty()
    os.set_blocking(screen, False)
    seen = bytearray()

    def shown(text):
        with suppress(OSError):
            while chunk := os.read(screen, 65536):
                seen.extend(chunk)
        return text in seen

    with started(slow, "build", stderr=terminal, env=os.environ | {"TERM": "xterm"}) as process:
        os.close(terminal)
        until(lambda: shown(b"Building the site"), process)
        (slow / ".go").touch()
        until(lambda: shown(b"up to date"), process)
        assert (process.wait(), process.stdout.read()) == (0, "")
    os.close(screen)
    assert HIDE_CURSOR in seen
    after = seen.rpartition(SHOW_CURSOR)[2]
    assert b"up to date" in after and HIDE_CURSOR not in after and b"Building" not in after


def test_a_report_that_ends_its_line_is_printed_at_once(capsys):
    with progress_display():
        progress.report("Pushing\n")
    assert capsys.readouterr() == ("", "Pushing\n")


@pytest.mark.parametrize("command", ["score", "schema"])
def test_a_closed_pipe_is_not_complained_of(tmp_path, command):
    synthetic(tmp_path)
    reader, writer = os.pipe()
    os.close(reader)
    with started(tmp_path, command, stdout=writer) as process:
        os.close(writer)
        said = process.communicate()[1]
    assert process.returncode == 1
    assert [line for line in said.splitlines() if "…" not in line] == []
