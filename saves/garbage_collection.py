"""Holding back the garbage collector, so that Winded starts and opens a log quickly."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def uncollected() -> Iterator[None]:
    """Importing and reading make many objects and no garbage, so looking for it wastes time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@contextmanager
def frozen() -> Iterator[None]:
    """For start-up: all that exists when it ends is never scanned again, so no key waits on it."""
    with uncollected():
        yield
        gc.freeze()


def collect_less_often() -> None:
    """Textual makes many thousands of objects for its first frame, and nearly all of them last."""
    gc.set_threshold(30_000)
