"""The odds of the fight as it stands. It is given the state alone, and so cannot write a log."""

import asyncio
from itertools import zip_longest
from random import Random

from msgspec.structs import replace
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Label, ProgressBar

from winded.engine.model.state import State
from winded.engine.odds.figures import figures
from winded.engine.odds.left_out import left_out
from winded.engine.odds.trial import Trial
from winded.engine.odds.variants import Variant, each_model, with_and_without_house_rules
from winded.engine.tactics.habits import Habits
from winded.saves.bestiary import powers
from winded.tui.odds_workers import Simulation
from winded.tui.screens.base import WindedScreen, reporting
from winded.tui.text.odds import Table, day_table, fight_tables, heading
from winded.tui.widgets.odds import OddsTable
from winded.tui.widgets.page import Page

RUNS = 5_000
FIGHTS = 5
_POLL = 0.15  # seconds between looks at what the processes have done


class OddsScreen(WindedScreen[None]):
    BINDINGS = [
        Binding("v", "sample", "see a run"),
        Binding("plus", "abreast(1)", "abreast"),
        Binding("minus", "abreast(-1)", "abreast"),
        Binding("c", "compare", "models"),
        Binding("h", "house", "no house rules"),
        Binding("f", "fights", f"{FIGHTS} fights"),
        Binding("up,down", "", "scroll"),
        Binding("equals_sign", "abreast(1)", show=False),
        Binding("o,enter,q,?", "back", show=False),
    ]
    DEFAULT_CSS = """
    OddsScreen {
        Page { overflow-x: auto; scrollbar-size-horizontal: 1; }
        Label { width: 1fr; padding: 0 1; color: $foreground 62%; }
        ProgressBar { width: 1fr; padding: 0 1; }
        Bar { width: 1fr; }
    }
    """

    def __init__(self, state: State) -> None:
        super().__init__()
        seed, habits = Random().randrange(1_000_000), Habits(book=powers.own_book())
        trial = Trial(state, seed, RUNS, habits=habits, tries_without_magic=True)
        self.simulation = Simulation(trial)
        self._samples_seen = 0

    def compose_body(self) -> ComposeResult:
        with Page():
            yield Label("Playing the first run…", id="waiting")
            yield OddsTable()
            yield OddsTable()
            yield Label(left_out(self.simulation.trial), markup=False)
        yield ProgressBar(RUNS, show_percentage=False, show_eta=False)

    def on_mount(self) -> None:
        self.show_figures()
        self.call_after_refresh(lambda: self._start(self.simulation.trial))

    def _start(self, trial: Trial) -> None:
        self.simulation = Simulation(trial)
        self.query_one(Page).scroll_home(immediate=True)
        with reporting(self.app):
            self.simulation.head_start()
            self._follow(self.simulation)
            self.show_figures()

    @work(exclusive=True)
    async def _follow(self, simulation: Simulation) -> None:
        """Textual cancels this when the screen is left, or another trial starts."""
        with reporting(self.app):
            try:
                while not simulation.finished:
                    await asyncio.sleep(_POLL)
                    simulation.poll()
                    self.show_figures()
            finally:
                simulation.close(wait=False)
        self.safely_redraw()  # If the processes failed, there is a notice to show.

    def on_resize(self) -> None:
        self.show_figures()

    def show_figures(self) -> None:
        simulation = self.simulation
        self.query_one(Page).set_title(heading(simulation.trial, simulation.done))
        self.query_one("#waiting").display = not simulation.done
        for widget, table in zip_longest(self.query(OddsTable), self._tables()):
            widget.show(table)
        progress = self.query_one(ProgressBar)
        progress.update(progress=simulation.done)
        progress.display = not simulation.finished

    def _tables(self) -> list[Table]:
        if not self.simulation.done:
            return []
        trial, width = self.simulation.trial, self.query_one(Page).text_width
        odds = figures(trial, self.simulation.tallies)
        return [day_table(odds, width)] if trial.fights > 1 else fight_tables(odds, width)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "house" or bool(self.simulation.trial.state.house)

    def hinted(self) -> list[Binding]:
        """A key that has been pressed offers the way back."""
        trial = self.simulation.trial
        ways_back = {
            "compare": trial.compare == each_model(trial.state) and "one model",
            "house": trial.compare == with_and_without_house_rules() and "with them only",
            "fights": trial.fights > 1 and "one fight",
        }
        return [
            Binding(each.key, each.action, words) if (words := ways_back.get(each.action)) else each
            for each in super().hinted()
            if self.check_action(each.action, ())
        ]

    def action_compare(self) -> None:
        self._toggle(each_model(self.simulation.trial.state))

    def action_house(self) -> None:
        self._toggle(with_and_without_house_rules())

    def _toggle(self, compare: tuple[Variant, ...]) -> None:
        trial = self.simulation.trial
        self._start(replace(trial, compare=() if trial.compare == compare else compare))

    def action_fights(self) -> None:
        trial = self.simulation.trial
        self._start(replace(trial, fights=1 if trial.fights > 1 else FIGHTS))

    def action_abreast(self, step: int) -> None:
        trial = self.simulation.trial
        habits = replace(trial.habits, abreast=trial.habits.abreast + step)
        self._start(replace(trial, habits=habits))

    def action_sample(self) -> None:
        """Each press shows the next of the runs that the figures count."""
        from winded.tui.screens.replay.sample import SampleScreen

        self.app.push_screen(SampleScreen(self.simulation.trial, self._samples_seen))
        self._samples_seen += 1
