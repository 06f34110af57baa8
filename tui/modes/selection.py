"""What the referee is pointing at. In a fight it follows the turn by itself."""

from winded.engine.corrections import last_action
from winded.engine.history import History
from winded.engine.language.words import quote
from winded.engine.refusal import Refusal
from winded.engine.rules import status
from winded.engine.sheet import Id
from winded.engine.state import Combatant, State


def names(combatants: list[Combatant]) -> str:
    """As a WHO."""
    return ",".join(quote(one.name) for one in combatants)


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
        ids = [one.id for one in status.in_order(state)]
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
        waiting = [one.id for one in status.acting(after) if new and one.id not in new.acted]
        if new and waiting:
            if old is None or (old.round, status.members_now(old)) != (
                new.round,
                status.members_now(new),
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
