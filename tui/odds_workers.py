"""Shares a trial's runs out among processes, and gathers their tallies as they come."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager, redirect_stderr, suppress
from multiprocessing import connection
from time import perf_counter

from winded.engine.model.events import Event
from winded.engine.odds.trial import Tally, Trial, at_least_one, simulate
from winded.engine.refusal import Refusal

WORKERS = 61 if sys.platform == "win32" else 256  # Windows can wait on no more.
HEAD_START = 0.04  # seconds of runs in this process, for figures at once
BATCH = 0.1  # seconds of runs that a worker is given at a time

Batch = tuple[dict[str, Tally], float]  # and the seconds that one run took


class _Stopped(Exception):
    pass


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return min(len(allowed(0)) if allowed else os.cpu_count() or 1, WORKERS)


class Simulation:
    """Call `poll` until it has `finished`, and `close` whether or not it has."""

    def __init__(
        self, trial: Trial, workers: int | None = None, start_method: str | None = None
    ) -> None:
        self.trial, self._start_method = trial, start_method
        self.workers = cores() if workers is None else at_least_one(workers, WORKERS, "workers")
        self.tallies = {model: Tally() for model in trial.models}
        self._given, self._size = 0, 1  # runs handed out, and how many go in a batch
        self._pool: ProcessPoolExecutor | None = None
        self._pending: set[Future[Batch]] = set()

    @property
    def done(self) -> int:
        return min(tally.runs for tally in self.tallies.values())

    @property
    def finished(self) -> bool:
        return self.done == self.trial.runs

    def head_start(self) -> None:
        """As many runs as fit in a moment. Of a huge battle, that may be none."""
        deadline = perf_counter() + HEAD_START

        def watch(_: Sequence[Event]) -> None:
            if perf_counter() > deadline:
                raise _Stopped

        with suppress(_Stopped):
            while not self.finished:
                self._add(simulate(self.trial, range(self._given, self._given + 1), watch))
                self._given += 1

    def poll(self, timeout: float = 0) -> None:
        """Keep every worker busy, and take in what is ready within `timeout` seconds."""
        try:
            self._hand_out()
            ready, self._pending = wait(self._pending, timeout, FIRST_COMPLETED)
            for future in ready:
                tallies, seconds = future.result()
                self._add(tallies)
                self._size = max(1, min(int(BATCH / max(seconds, 1e-6)), 8 * self._size))
            self._hand_out()
        except BrokenExecutor:
            raise Refusal("A worker process was killed, so the odds are unfinished.") from None
        except (OSError, NotImplementedError) as error:
            raise Refusal(f"Cannot start {self.workers} worker processes: {error}.") from None

    def close(self, wait: bool = True) -> None:
        """The workers drop what they are doing, and end."""
        if pool := self._pool:
            self._pool = None
            self._stop.send_bytes(b"stop")  # Nobody reads it, so everyone sees it.
            pool.shutdown(wait, cancel_futures=True)

    def _add(self, tallies: dict[str, Tally]) -> None:
        for model, tally in tallies.items():
            self.tallies[model].add(tally)

    def _hand_out(self) -> None:
        if self._pool is None and self._given < self.trial.runs:
            # multiprocessing passes on sys.stderr's descriptor, and Textual's stand-in says -1.
            with redirect_stderr(sys.__stderr__):
                self._pool = self._new_pool()
                with _ctrl_c_held_back():
                    self._hand_out()  # The first batches start the workers.
        while (
            self._pool and self._given < self.trial.runs and len(self._pending) < 3 * self.workers
        ):
            # Smaller towards the end, so that the workers finish together.
            size = min(self._size, 1 + (self.trial.runs - self._given) // (2 * self.workers))
            numbers = range(self._given, self._given + size)
            self._pending.add(self._pool.submit(_batch, self.trial, numbers))
            self._given += size

    def _new_pool(self) -> ProcessPoolExecutor:
        # A fork would copy the locks that other threads hold, and nobody to release them.
        method = self._start_method or ("spawn" if threading.active_count() > 1 else None)
        context = multiprocessing.get_context(method)
        self._stopped, self._stop = context.Pipe(duplex=False)
        workers = min(self.workers, self.trial.runs - self._given)
        return ProcessPoolExecutor(workers, context, _start_worker, (self._stopped,))


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """It goes to the workers too. Started like this, they are deaf to it even while importing."""
    mask = getattr(signal, "pthread_sigmask", None)  # Windows has none.
    usual = mask and mask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        if mask:
            mask(signal.SIG_SETMASK, usual)


# The rest runs in a worker.

_stopping = threading.Event()


def _start_worker(stopped: connection.Connection) -> None:
    def follow_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        connection.wait([stopped, parent.sentinel])
        _stopping.set()
        parent.join()
        os._exit(1)  # The parent was killed, or it would have ended this process first.

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()


def _check(_: Sequence[Event]) -> None:
    if _stopping.is_set():
        raise _Stopped


def _batch(trial: Trial, numbers: range) -> Batch:
    began = perf_counter()
    return simulate(trial, numbers, _check), (perf_counter() - began) / len(numbers)
