"""The worst and the best that a preview could come to, once its dice are rolled."""

from collections.abc import Callable
from random import Random

from winded.engine.dice.cup import Roller
from winded.engine.history.attempt import Outcome
from winded.engine.model.entries import Action
from winded.engine.model.state import State
from winded.engine.refusal import Refusal

_VERBS = ("recover", "aftermath", "downtime", "rules", "cure", "heal")
_HIGH_IS_GOOD = {"heal", "hpdice"}  # Of other dice, low is not always bad.
_PATIENCE = 2_000  # A rule that rolls again on a 1 would never stop.


class _Loaded(Random):
    """Dice that always fall one way. `face` is from 0, the lowest, to just under 1."""

    def __init__(self, face: float) -> None:
        super().__init__(0)
        self._face, self._thrown = face, 0

    def random(self) -> float:
        self._thrown += 1
        if self._thrown > _PATIENCE:
            raise Refusal("Too many dice to bound.")
        return self._face


def span(preview: Outcome, decide: Callable[[Roller], Outcome]) -> tuple[State, State] | None:
    """Only for healing or a change of model that waits on dice."""
    action = preview.entry
    if not (preview.needs and isinstance(action, Action) and action.commands[0].verb in _VERBS):
        return None
    ends = []
    for face in (0.0, 0.999999):
        try:
            outcome = decide(Roller(_Loaded(face)))
        except Refusal:
            return None
        assert outcome.action and outcome.state
        if not _HIGH_IS_GOOD.issuperset(die.name for die in outcome.action.dice if die.faces):
            return None
        ends.append(outcome.state)
    return ends[0], ends[1]
