"""Messages and progress on stderr."""

import re
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ballotscore import progress

if TYPE_CHECKING:
    from rich.progress import Progress

_PATIENCE = 1.0  # seconds of work before anything is shown


def printable(text: str) -> str:
    """Users' text without the characters that would steer a terminal."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text)


class _Display:
    """A bar on a terminal, and a line every second or so in a log."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.bar: Progress | None = None
        self.now: tuple[str, float | None] | None = None
        self.logged = ""
        self.timer: threading.Timer | None = None

    def report(self, doing: str, done: float | None) -> None:
        """A report that ends its line is printed at once, and leaves the terminal to others."""
        if doing.endswith("\n"):
            return say(doing.rstrip())
        with self.lock:
            self.now = printable(doing), done
            if self.bar:
                _move(self.bar, *self.now)
            elif not self.timer:
                self.timer = threading.Timer(_PATIENCE, self._show)
                self.timer.daemon = True
                self.timer.start()

    def _show(self) -> None:
        with self.lock:
            self.timer = None
            if not self.now:
                return
            doing, done = self.now
            if sys.stderr.isatty():
                from rich.console import Console
                from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn

                columns = (
                    SpinnerColumn(),
                    TextColumn("{task.description}", markup=False),
                    BarColumn(),
                )
                console = Console(stderr=True)
                self.bar = Progress(
                    *columns, console=console, transient=True, redirect_stdout=False
                )
                self.bar.add_task(doing)
                _move(self.bar, doing, done)
                self.bar.start()
            elif (line := f"{doing}… {f'{done:.0%}' if done else ''}".strip()) != self.logged:
                print(line, file=sys.stderr, flush=True)
                self.logged = line

    def clear(self) -> None:
        with self.lock:
            if self.timer:
                self.timer.cancel()
            if self.bar:
                self.bar.stop()
            self.now = self.bar = self.timer = None


def _move(bar: "Progress", doing: str, done: float | None) -> None:
    # With no total the bar pulses. `Progress.update` cannot unset one.
    task = bar.tasks[0]
    task.description, task.completed, task.total = doing, done or 0, None if done is None else 1


_display = _Display()


@contextmanager
def progress_display() -> Iterator[None]:
    progress.listeners.append(_display.report)
    try:
        yield
    finally:
        progress.listeners.remove(_display.report)
        _display.clear()


def say(*lines: str) -> None:
    _display.clear()
    for line in lines:
        print(printable(line), file=sys.stderr, flush=True)


def show(text: str) -> None:
    """Write a result to stdout."""
    _display.clear()
    sys.stdout.write(text)
    sys.stdout.flush()


def ask(question: str, answers: Sequence[str]) -> int:
    """The index of the answer, which is typed by its number."""
    import typer

    say(question, *(f"  {number}. {answer}" for number, answer in enumerate(answers, 1)))
    while not 1 <= (number := int(typer.prompt("Number", type=int, err=True))) <= len(answers):
        say(f"Type a number from 1 to {len(answers)}.")
    return number - 1
