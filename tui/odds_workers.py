"""Shares a trial's runs out among processes, and gathers their tallies as they come."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager, redirect_stderr, suppress
from functools import lru_cache
from multiprocessing import connection
from time import perf_counter

from winded.engine.model.events import Event
from winded.engine.odds.trial import Tally, Trial, at_least_one, simulate
from winded.engine.refusal import Refusal

MOST_WORKERS = 61 if sys.platform == "win32" else 256  # Windows can wait on no more.
HEAD_START = 0.025  # seconds of runs in this process, for figures at once
BATCH_SECONDS = 0.1  # seconds of runs that a worker is given at a time

BatchResult = tuple[dict[str, Tally], float]  # by variant; and the seconds that a run took


class _Stopped(Exception):
    """Raised in the middle of a run, to abandon it."""


def cores() -> int:
    """How many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        count = len(os.sched_getaffinity(0))
    else:
        count = os.cpu_count() or 1
    return min(count, MOST_WORKERS)


class Simulation:
    """Call `poll` until it has `finished`, and `close` whether or not it has."""

    def __init__(
        self, trial: Trial, workers: int | None = None, start_method: str | None = None
    ) -> None:
        self.trial = trial
        self._start_method = start_method
        self.workers = (
            cores() if workers is None else at_least_one(workers, MOST_WORKERS, "workers")
        )
        self.tallies = {variant.name: Tally() for variant in trial.variants}
        self._handed_out = 0  # how many runs; also the number of the next one
        self._batch_size = 1
        self._pool: ProcessPoolExecutor | None = None
        self._pending: set[Future[BatchResult]] = set()

    @property
    def done(self) -> int:
        """How many runs have been tallied."""
        return min(tally.runs for tally in self.tallies.values())

    @property
    def finished(self) -> bool:
        return self.done == self.trial.runs

    def head_start(self) -> None:
        """Do the runs that fit in `HEAD_START` in this process. In a huge battle, none may."""
        deadline = perf_counter() + HEAD_START

        def stop_at_deadline(_: Sequence[Event]) -> None:
            if perf_counter() > deadline:
                raise _Stopped

        with suppress(_Stopped):
            while not self.finished:
                next_run = range(self._handed_out, self._handed_out + 1)
                self._add(simulate(self.trial, next_run, stop_at_deadline))
                self._handed_out += 1

    def poll(self, timeout: float = 0) -> None:
        """Keep every worker busy, and take in what is ready within `timeout` seconds."""
        try:
            self._hand_out()
            ready, self._pending = wait(self._pending, timeout, FIRST_COMPLETED)
            for future in ready:
                tallies, seconds_per_run = future.result()
                self._add(tallies)
                self._resize_batches(seconds_per_run)
            self._hand_out()
        except BrokenExecutor:
            raise Refusal("A worker process was killed, so the odds are unfinished.") from None
        except (OSError, NotImplementedError) as error:
            raise Refusal(f"Cannot start {self.workers} worker processes: {error}.") from None

    def close(self, wait: bool = True) -> None:
        """Tell the workers to drop what they are doing, and end."""
        if pool := self._pool:
            self._pool = None
            # Workers wait for the pipe to be readable and never read it, so one message stops all.
            self._stop_sender.send_bytes(b"stop")
            pool.shutdown(wait, cancel_futures=True)

    def _add(self, tallies: dict[str, Tally]) -> None:
        for name, tally in tallies.items():
            self.tallies[name].add(tally)

    def _resize_batches(self, seconds_per_run: float) -> None:
        """Aim at `BATCH_SECONDS` a batch, but grow by steps, since one run's time may mislead."""
        runs_that_fit = int(BATCH_SECONDS / max(seconds_per_run, 1e-6))
        self._batch_size = max(1, min(runs_that_fit, 8 * self._batch_size))

    @property
    def _runs_left(self) -> int:
        return self.trial.runs - self._handed_out

    def _hand_out(self) -> None:
        if self._pool:
            self._submit_batches(self._pool)
        elif self._runs_left > 0:
            # multiprocessing passes on sys.stderr's descriptor, and Textual's stand-in says -1.
            with redirect_stderr(sys.__stderr__):
                self._pool = self._new_pool()
                with _ctrl_c_blocked():
                    self._submit_batches(self._pool)  # The first batches start the workers.

    def _submit_batches(self, pool: ProcessPoolExecutor) -> None:
        """Keep three batches pending for each worker, so that none waits for the next poll."""
        while self._runs_left > 0 and len(self._pending) < 3 * self.workers:
            # Smaller towards the end, so that the workers finish together.
            size = min(self._batch_size, 1 + self._runs_left // (2 * self.workers))
            numbers = range(self._handed_out, self._handed_out + size)
            self._pending.add(pool.submit(_run_batch, self._pickled, numbers))
            self._handed_out += size

    def _new_pool(self) -> ProcessPoolExecutor:
        # A fork would copy the locks that other threads hold, and nobody to release them.
        method = self._start_method or ("spawn" if threading.active_count() > 1 else None)
        context = multiprocessing.get_context(method)
        self._pickled = pickle.dumps(self.trial)
        self._stop_receiver, self._stop_sender = context.Pipe(duplex=False)
        workers = min(self.workers, self._runs_left)
        return ProcessPoolExecutor(workers, context, _start_worker, (self._stop_receiver,))


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    """Ctrl+C reaches the workers too. Those started in here ignore it even while they import."""
    if not hasattr(signal, "pthread_sigmask"):  # Windows has none.
        yield
        return
    usual_mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual_mask)


# The rest runs in a worker.

_stopping = threading.Event()


def _start_worker(stop_receiver: connection.Connection) -> None:
    def follow_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        connection.wait([stop_receiver, parent.sentinel])
        _stopping.set()
        parent.join()
        os._exit(1)  # The parent was killed, or it would have ended this process first.

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()


def _stop_if_asked(_: Sequence[Event]) -> None:
    if _stopping.is_set():
        raise _Stopped


@lru_cache(maxsize=1)
def _trial_in(pickled: bytes) -> Trial:
    """One object serves for all batches, so that what its chooser has worked out does too."""
    trial: Trial = pickle.loads(pickled)
    return trial


def _run_batch(pickled: bytes, numbers: range) -> BatchResult:
    began = perf_counter()
    tallies = simulate(_trial_in(pickled), numbers, _stop_if_asked)
    return tallies, (perf_counter() - began) / len(numbers)
