"""Working out a correction far back in the log on a thread, so that it can be cancelled."""

from collections.abc import Callable
from functools import partial
from threading import Thread

from winded.engine.history.attempt import Outcome, Progress
from winded.tui.input.dispatcher import KeyDispatcher
from winded.tui.input.mode import Mode
from winded.tui.view import View
from winded.tui.widgets.text import bar

# A correction decides every later action again. Up to this many take no time that anyone notices.
MAX_QUICK_ACTIONS = 300

Work = Callable[[Progress], Outcome]


class TooSlow(Exception):
    """The work would hold up the keys, and must be done as a `Job`."""


class _Cancelled(Exception):
    pass


def stop_if_slow(done: int, total: int) -> None:
    """A progress callback for work that is tried at once, without a thread."""
    if total > MAX_QUICK_ACTIONS:
        raise TooSlow


class Job:
    def __init__(self, work: Work) -> None:
        self.done = 0
        self.total = 1
        self._cancelled = False
        self._result: Outcome | Exception = _Cancelled()
        self._thread = Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def _run(self, work: Work) -> None:
        try:
            self._result = work(self._progress)
        except Exception as error:  # It is raised again by `result`, where the keys are handled.
            self._result = error

    def _progress(self, done: int, total: int) -> None:
        if self._cancelled:
            raise _Cancelled
        self.done, self.total = done, total

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    @property
    def status(self) -> str:
        return f"{bar(self.done, self.total, 20)} {self.done:,} of {self.total:,} later actions"

    def cancel(self) -> None:
        """Stop the work, and wait until its thread is no longer reading the history."""
        self._cancelled = True
        self._thread.join()

    def result(self) -> Outcome:
        if isinstance(self._result, Exception):
            raise self._result
        return self._result


class JobProgress(Mode):
    """Waits for a job. What is typed or pasted meanwhile is kept, and lands afterwards."""

    def __init__(
        self, dispatcher: KeyDispatcher, work: Work, on_finish: Callable[[Job], None]
    ) -> None:
        self.dispatcher = dispatcher
        self.job = Job(work)
        self.on_finish = on_finish
        self.beneath = dispatcher.top
        self.held_input: list[Callable[[], None]] = []

    @property
    def waiting(self) -> bool:
        return True

    def view(self, width: int, height: int) -> View:
        line = [(f" Correcting {self.job.status}", ""), ("  Esc", "key"), (" cancels", "dim")]
        return self.beneath.view(width, height).with_last_line(line)

    def key(self, key: str) -> None:
        if key in ("escape", "ctrl+c"):
            self.dispatcher.back()
            self.dispatcher.say("Cancelled. Nothing has changed.")
        else:
            self.held_input.append(partial(self.dispatcher.key, key))

    def paste(self, text: str) -> None:
        self.held_input.append(partial(self.dispatcher.paste, text))

    def tick(self) -> None:
        if not self.job.running:
            self.dispatcher.back()
            # `handle` catches a refusal, so the held keys land even then.
            self.dispatcher.handle(lambda _: self.on_finish(self.job))
            for event in self.held_input:
                event()

    def close(self) -> None:
        self.job.cancel()
