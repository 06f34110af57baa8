"""Random play under every model and zero rule, and what must hold whatever is typed."""

from itertools import chain, product
from random import Random

import pytest
from commands import ACTIONS, CORRECTIONS, OPENING, STEPS, commands, random_line
from hypothesis import seed, settings
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from msgspec.structs import replace
from table import Table

from winded.engine.act import act
from winded.engine.dice.cup import Roller
from winded.engine.history.attempt import Services
from winded.engine.history.history import History
from winded.engine.language.parse import parse, spell_out
from winded.engine.language.verbs import VERBS
from winded.engine.model.entries import Action, Correction
from winded.engine.model.events import Rolled
from winded.engine.model.evolve import replay
from winded.engine.model.state import State
from winded.engine.refusal import Refusal
from winded.engine.rules.advice import reminders
from winded.engine.rules.at_zero import ZERO_RULES
from winded.engine.rules.hp_models import MODELS
from winded.engine.rules.options import model_for, zero_of
from winded.engine.views import changes
from winded.engine.views.roll_words import roll_working
from winded.engine.views.sentences import sentence
from winded.saves.log import lines


class Game(RuleBasedStateMachine):
    def __init__(self, model, zero):
        super().__init__()
        self.table, self.reopened, self.sum = Table(), History(), 0
        for line in (f"rules {model} zero={zero}", *OPENING):
            self.do(line)

    def do(self, line):
        """Play a line, and add what it wrote to a second history by way of the log's bytes."""
        outcome = self.table.do(line).last
        if outcome.entry:
            row, total = lines.encode(outcome.entry, self.sum)
            (entry,), self.sum = lines.decode([row.rstrip(b"\n")], self.sum), total
            assert entry == outcome.entry
            self.reopened.check(entry)
            self.reopened.add(entry)
        return outcome

    @rule(line=commands())
    def play(self, line):
        table, history = self.table, self.table.history
        before, entries, preview = table.state, history.entries, None
        copy = replace(before, combatants=dict(before.combatants))
        try:
            preview = act(history, parse(before, line), Services(Roller(None)))
            outcome = self.do(line)
        except Refusal as refusal:
            assert str(refusal).endswith((".", "?")), refusal
            assert (table.state, history.entries) == (copy, entries)
            return
        assert before == copy
        if not isinstance(outcome.entry, Action | Correction):
            return
        after, action = table.state, outcome.action
        assert after == outcome.state
        assert preview.needs or preview.state == after
        assert sentence(action, history.name_of)
        assert all(roll_working(roll) for roll in table.events(Rolled) if roll.dice)
        changes.lines(before, after)
        if isinstance(outcome.entry, Action):
            self.check_spelling(before, action.commands[0])
            self.check_offer(after, action)
        self.do("undo")
        assert table.state == copy
        self.do("redo")
        assert table.state == after

    def check_spelling(self, before, command):
        spelled = spell_out(command, lambda who: before.combatants[who].name)
        assert replace(parse(before, spelled).command, text=command.text) == command

    def check_offer(self, after, action):
        if offer := reminders.boost_offer(after, action.commands[0], action.events):
            line = f'boost "{after.combatants[offer.who].name}" {offer.dice}'
            assert act(self.table.history, parse(after, line), Services(Roller(None))).entry

    @invariant()
    def points_stay_in_bounds(self):
        state = self.table.state
        for one in state.combatants.values():
            assert one.hp <= one.max_hp >= 1
            assert one.hp >= 0 or zero_of(state, one).below_zero
            assert one.fp is None or 0 <= one.fp <= max(0, one.hp)
            assert (one.reserves is None) == (one.max_reserves is None)
            assert 0 <= (one.reserves or 0) <= (one.max_reserves or 0)
            assert one.status != "up" or (one.hp > 0 and one.fp != 0)
            assert one.model == model_for(state, one.sheet)
            assert all(injury.ends is None or injury.ends > state.day for injury in one.injuries)

    @invariant()
    def names_and_tags_are_unique(self):
        everyone = self.table.json["combatants"]
        assert len({one["name"].casefold() for one in everyone}) == len(everyone)
        tags = [one["tag"] for one in everyone if one["tag"]]
        assert len(set(tags)) == len(tags)

    @invariant()
    def replay_agrees(self):
        assert self.reopened.state == self.table.state
        assert all(each.text for each in reminders.due(self.table.state))

    def teardown(self):
        events = chain.from_iterable(action.events for action in self.table.history.actions)
        assert replay(State(), events) == self.table.state


@pytest.mark.parametrize(("model", "zero"), list(product(MODELS, ZERO_RULES)))
def test_random_play_keeps_the_invariants(model, zero):
    quick = settings(max_examples=2, stateful_step_count=50)
    run_state_machine_as_test(seed(model + zero)(lambda: Game(model, zero)), settings=quick)


def test_the_random_commands_use_every_verb():
    used = {random_line(Random(0), [form]).split()[0] for form in ACTIONS + CORRECTIONS + STEPS}
    assert set(VERBS) - used == {"load", "remember"}
