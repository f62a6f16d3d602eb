"""A second process for slow steps that can run beside the main one.

Only the command line starts it: a new process imports the main script again, which a user's own
script may not allow. Without it, each step runs here when its result is asked for.
"""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

P = ParamSpec("P")
T = TypeVar("T")

_allowed = False
_chores: list[Callable[[], object]] = []


@contextmanager
def allowed() -> Iterator[None]:
    global _allowed
    _allowed = (os.cpu_count() or 1) > 1
    try:
        yield
    finally:
        _allowed = False
        while _chores:
            _chores.pop()()
        if is_running():
            _worker().stop()
            _worker.cache_clear()


def is_running() -> bool:
    return _worker.cache_info().currsize > 0


def start(step: Callable[P, T], *args: P.args, **options: P.kwargs) -> Callable[[], T]:
    """Queue a step, and return what gives its result. One not begun by then runs here."""
    here = partial(step, *args, **options)
    if _allowed:
        with suppress(OSError):
            return _worker().submit(here)
    return here


def run(step: Callable[..., T], *args: object) -> T:
    """Wait for the worker even so, since it has loaded what the step needs."""
    return _worker().submit(partial(step, *args), stay=False)() if is_running() else step(*args)


def later(step: Callable[[], object]) -> None:
    """A chore for which nothing waits but the command's end."""
    if is_running():
        _chores[:] = [start(step)]
    else:
        step()


def load(*modules: str) -> None:
    for name in modules:
        import_module(name)


class _Worker:
    """Not a ProcessPoolExecutor, which waits for ever if its worker dies while sending a result.

    Here only the worker holds its end of the pipe, so its death always reads as the pipe's end.
    """

    def __init__(self) -> None:
        import multiprocessing
        from concurrent.futures import ThreadPoolExecutor

        # Not forked: polars has threads running, and a fork would copy their locks.
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_work, args=(far_end,))
        with far_end:
            self.process.start()
        self.queue = ThreadPoolExecutor(1)

    def submit(self, step: Callable[[], T], *, stay: bool = True) -> Callable[[], T]:
        from concurrent.futures import wait

        def ask() -> tuple[T, BaseException | None]:
            self.pipe.send(step)
            answer: tuple[T, BaseException | None] = self.pipe.recv()
            return answer

        def result() -> T:
            if stay and future.cancel():
                return step()
            while wait([future], timeout=0.1).not_done:
                pass  # an endless wait would not notice a Ctrl+C that reached another thread
            if future.exception():  # the system killed it, perhaps for its memory
                return step()
            value, error = future.result()
            if error:
                raise error
            return value

        future = self.queue.submit(ask)
        return result

    def stop(self) -> None:
        self.process.kill()  # whatever it is still doing, nobody is waiting for
        self.queue.shutdown(cancel_futures=True)
        self.process.join()
        self.pipe.close()


_worker = cache(_Worker)


def _work(pipe: "Connection[Any, Any]") -> None:
    import multiprocessing
    import traceback

    def leave() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave, daemon=True).start()
    with suppress(EOFError, OSError):
        answer: tuple[object, BaseException | None]
        while step := pipe.recv():
            try:
                answer = step(), None
            except BaseException as error:
                error.add_note(traceback.format_exc())  # a traceback does not cross the pipe
                answer = None, error
            pipe.send(answer)
