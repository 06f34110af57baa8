"""What the referee is pointing at. In a fight it follows the turn by itself."""

from winded.engine.history.corrections import last_action
from winded.engine.history.history import History
from winded.engine.language.words import quote
from winded.engine.model.sheet import Id
from winded.engine.model.state import Combatant, State
from winded.engine.refusal import Refusal
from winded.engine.rules.lookups import turn_order


def names(combatants: list[Combatant]) -> str:
    """As a WHO."""
    return ",".join(quote(combatant.name) for combatant in combatants)


class Selection:
    def __init__(self, state: State) -> None:
        self.row: Id | None = None
        self.picked: list[Id] = []
        self.entry: int | None = None  # the action selected in the Log
        self.follow(State(), state)

    def chosen(self, state: State) -> list[Combatant]:
        """The picked rows, or else the selected one."""
        ids = self.picked or [self.row or ""]
        found = [state.combatants[who] for who in ids if who in state.combatants]
        if not found:
            raise Refusal("Nobody is on the table yet. Try `:pc Brand fighter 1`.")
        return found

    def move(self, state: State, by: int) -> None:
        ids = [combatant.id for combatant in turn_order.in_order(state)]
        if ids:
            at = ids.index(self.row) if self.row in ids else 0
            self.row = ids[max(0, min(len(ids) - 1, at + by))]

    def pick(self) -> None:
        if self.row in self.picked:
            self.picked.remove(self.row)
        elif self.row:
            self.picked.append(self.row)

    def action(self, history: History) -> int:
        """The number of the selected action, or else of the last that counts."""
        return self.entry or history.actions[last_action(history)].number

    def follow(self, before: State, after: State) -> None:
        self.picked, self.entry = [], None
        old, new = before.fight, after.fight
        waiting = [
            combatant.id
            for combatant in turn_order.acting(after)
            if new and combatant.id not in new.acted
        ]
        if new and waiting:
            if old is None or (old.round, turn_order.members_now(old)) != (
                new.round,
                turn_order.members_now(new),
            ):
                self.row = waiting[0]
            elif undone := [who for who in waiting if who in old.acted]:
                self.row = undone[0]
            elif new.acted != old.acted and self.row not in waiting:
                ids = list(after.combatants)
                later = ids[ids.index(self.row) :] if self.row in ids else []
                self.row = next((who for who in later if who in waiting), waiting[0])
        if self.row not in after.combatants:
            self.row = next(iter(waiting or after.combatants), None)
