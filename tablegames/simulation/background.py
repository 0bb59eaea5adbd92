"""Threads and processes that give way to whatever is answering people."""

import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

NICENESS = 5


def background_threads(count: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(count, "tablegames-worker", initializer=_begin_thread)


def background_processes(count: int) -> ProcessPoolExecutor:
    """Each starts when it is first needed. A fork would copy other threads' locks, held."""
    spawn = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(count, spawn, initializer=_begin_process)


def _begin_thread() -> None:
    if sys.platform == "linux":  # Elsewhere a thread has no niceness of its own.
        _give_way()


def _begin_process() -> None:
    # Ctrl-C, and a notebook's stop button, reach the whole process group.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _give_way()


def _give_way() -> None:
    if sys.platform != "win32":
        os.nice(max(0, NICENESS - os.nice(0)))


def _end_with_parent() -> None:
    """A parent that is killed tells nobody."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
