"""What a long job is doing now. The library reports here, and the command line listens."""

from collections.abc import Callable

Listener = Callable[[str, float | None], None]
listeners: list[Listener] = []


def report(doing: str, done: float | None = None) -> None:
    """`done` runs from 0 to 1, where it is known. Text that ends a line is shown at once."""
    for listener in listeners:
        listener(doing, done)
