"""A correction deep in the past, worked out beside the keys so that it can be cancelled."""

from collections.abc import Callable
from functools import partial
from threading import Thread
from typing import TYPE_CHECKING

from winded.engine.history.attempt import Outcome, Progress
from winded.tui.input.mode import Mode
from winded.tui.widgets.text import Line, bar

if TYPE_CHECKING:
    from winded.tui.input.dispatcher import KeyDispatcher

# This many actions are decided again before anyone could notice the wait.
SHALLOW = 300

Work = Callable[[Progress], Outcome]


class Deep(Exception):
    """The work is too long to do between two keys."""


class _Cancelled(Exception):
    pass


def only_if_shallow(done: int, total: int) -> None:
    if total > SHALLOW:
        raise Deep


class Job:
    def __init__(self, work: Work) -> None:
        self.done, self.total, self._cancelled = 0, 1, False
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
        """Returns once the work has let go of the history."""
        self._cancelled = True
        self._thread.join()

    def result(self) -> Outcome:
        if isinstance(self._result, Exception):
            raise self._result
        return self._result


class Working(Mode):
    """Waits for a job. What is typed or pasted meanwhile is kept, and lands afterwards."""

    def __init__(
        self, dispatcher: "KeyDispatcher", work: Work, then: Callable[[Job], None]
    ) -> None:
        super().__init__(dispatcher)
        self.job, self.then, self.under = Job(work), then, dispatcher.top
        self.held: list[Callable[[], None]] = []

    @property
    def waiting(self) -> bool:
        return True

    def draw(self, width: int, height: int) -> list[Line]:
        line = [(f" Correcting {self.job.status}", ""), ("  Esc", "key"), (" cancels", "dim")]
        return [*self.under.draw(width, height)[:-1], line]

    def key(self, key: str) -> None:
        if key in ("escape", "ctrl+c"):
            self.dispatcher.back()
            self.dispatcher.say("Cancelled. Nothing has changed.")
        else:
            self.held.append(partial(self.dispatcher.key, key))

    def paste(self, text: str) -> None:
        self.held.append(partial(self.dispatcher.paste, text))

    def tick(self) -> None:
        if not self.job.running:
            self.dispatcher.back()
            self.dispatcher.handle(
                lambda _: self.then(self.job)
            )  # The keys land after a refusal too.
            for event in self.held:
                event()

    def close(self) -> None:
        self.job.cancel()
