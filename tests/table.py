"""A table to play on in tests: the whole engine, with no disk."""

from random import Random

import pytest

from winded.engine.act import act
from winded.engine.dice.cup import Roller
from winded.engine.history.attempt import Services
from winded.engine.history.history import History
from winded.engine.language.parse import parse
from winded.engine.model.events import Rolled
from winded.engine.refusal import Refusal
from winded.engine.views.json_reply import state_json


class Table:
    def __init__(self, *lines, seed=1, narrator=None, bestiary=None):
        self.history = History()
        self.services = Services(Roller(Random(seed)), bestiary, narrator)
        self.last = None
        self.do(*lines)

    def do(self, *lines):
        for line in lines:
            self.last = act(
                self.history, parse(self.state, line, self.services.bestiary), self.services
            )
            if self.last.entry:
                self.history.add(self.last.entry)
        return self

    def refuses(self, line):
        """The message that the line is refused with."""
        with pytest.raises(Refusal) as refusal:
            self.do(line)
        return str(refusal.value)

    @property
    def state(self):
        return self.history.state

    @property
    def json(self):
        return state_json(self.state)

    def __getitem__(self, name):
        """A combatant, as `show --json` gives it."""
        return next(one for one in self.json["combatants"] if one["name"] == name)

    def events(self, kind):
        return [event for event in self.last.action.events if isinstance(event, kind)]

    def roll(self, name):
        """The last roll of that name in the last command."""
        return [roll for roll in self.events(Rolled) if roll.name == name][-1]
