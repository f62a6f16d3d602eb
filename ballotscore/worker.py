"""A second process for slow steps that can run beside the main one.

Only the command line starts it: a new process imports the main script again, which a user's own
script may not allow. Without it, each step runs here when its result is asked for.
"""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import TYPE_CHECKING, ParamSpec, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import ProcessPoolExecutor

P = ParamSpec("P")
T = TypeVar("T")

_allowed = False


@contextmanager
def allowed() -> Iterator[None]:
    global _allowed
    _allowed = (os.cpu_count() or 1) > 1
    try:
        yield
    finally:
        _allowed = False
        if is_running():
            import multiprocessing

            for child in multiprocessing.active_children():
                child.kill()  # whatever it is still doing, nobody is waiting for
            _pool().shutdown(cancel_futures=True)
            _pool.cache_clear()


def is_running() -> bool:
    return _pool.cache_info().currsize > 0


def start(step: Callable[P, T], *args: P.args, **options: P.kwargs) -> Callable[[], T]:
    """Begin a step, and return the function that gives its result. Steps run in order."""
    here = partial(step, *args, **options)
    if not _allowed:
        return here
    from concurrent.futures import BrokenExecutor, wait

    try:
        future = _pool().submit(here)
    except (BrokenExecutor, OSError):
        return here

    def result() -> T:
        try:
            while wait([future], timeout=0.1).not_done:
                pass  # an endless wait would not notice a Ctrl+C that reached another thread
            return future.result()
        except BrokenExecutor:  # the system killed it, perhaps for its memory
            return here()

    return result


@cache
def _pool() -> "ProcessPoolExecutor":
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    # Not forked: polars has threads running, and a fork would copy their locks.
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _follow_parent)


def _follow_parent() -> None:
    import gc
    import multiprocessing

    def leave() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    gc.set_threshold(100_000)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave, daemon=True).start()
