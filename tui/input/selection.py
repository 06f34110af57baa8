"""What the referee is pointing at. In a fight it follows the turn by itself."""

from msgspec import Struct

from winded.engine.history.history import History
from winded.engine.language.words import quote
from winded.engine.model.sheet import PARTY, Id
from winded.engine.model.state import Combatant, State
from winded.engine.refusal import Refusal
from winded.engine.rules.fights import mobs, turn_order
from winded.tui.text.roster.layout import display_order


def as_who(combatants: list[Combatant]) -> str:
    """Their names as a command's WHO argument: `Brand,"Orc 1"`."""
    return ",".join(quote(combatant.name) for combatant in combatants)


class Selection(Struct):
    focus: str = "combatants"  # where the arrows move: or "log", or "rolls"
    row: Id | None = None  # the selected combatant
    aim: Id | None = None  # the target that the arrows have reached in a short form
    picked: list[Id] = []  # those marked with Space
    log_number: int | None = None  # the action selected in the Log
    rolls_back: int = 0  # how far the Rolls pane is scrolled from the newest roll

    def combatant(self, state: State) -> Combatant | None:
        return state.combatants.get(self.row) if self.row else None

    def chosen(self, state: State) -> list[Combatant]:
        """The picked rows, or else the selected one."""
        ids = self.picked or [self.row or ""]
        found = [state.combatants[who] for who in ids if who in state.combatants]
        if not found:
            raise Refusal("Nobody is on the table yet. Try `:pc Brand fighter 1`.")
        return found

    def move(self, state: State, step: int) -> None:
        self.row = _moved(state, self.row, step)

    def cross(self, state: State, to_party: bool) -> None:
        self.row = _first_standing(state, to_party) or self.row

    def move_aim(self, state: State, key: str) -> None:
        """The first ↑ or ↓ starts from the selected row, and ← and → go to a side."""
        if key in ("left", "right"):
            self.aim = _first_standing(state, party=key == "left") or self.aim
        else:
            self.aim = _moved(state, self.aim or self.row, -1 if key == "up" else 1)

    def toggle_picked(self) -> None:
        if self.row in self.picked:
            self.picked.remove(self.row)
        elif self.row:
            self.picked.append(self.row)

    def action_to_correct(self, history: History) -> int:
        """The number of the action selected in the Log, or else of the last one in force."""
        return self.log_number or history.actions[history.last_place()].number

    def follow_turn(self, before: State, after: State) -> None:
        """The state has changed: clear what was picked, and select whoever is to act."""
        self.focus, self.picked = "combatants", []
        self.log_number, self.rolls_back = None, 0
        old, new = before.fight, after.fight
        to_act: list[Id] = []
        if new:
            acting, done = turn_order.acting(after), mobs.done_with_the_turn(after)
            to_act = [combatant.id for combatant in acting if combatant.id not in done]
        if new and to_act:
            if (
                old is None
                or old.round != new.round
                or turn_order.members_now(old) != turn_order.members_now(new)
            ):
                self.row = to_act[0]  # The turn has passed.
            elif undone := [who for who in to_act if who in old.acted]:
                self.row = undone[0]  # An undo has given someone their action back.
            elif self.row not in to_act and (
                new.acted != old.acted or self._lost_its_turn(before, after)
            ):
                self.row = self._next_below(after, to_act)
        if self.row not in after.combatants:
            self.row = next(iter(to_act or after.combatants), None)

    def _lost_its_turn(self, before: State, after: State) -> bool:
        """Whether the selected one could act, and has just been made helpless or felled."""
        could, can = ([each.id for each in turn_order.acting(state)] for state in (before, after))
        return self.row in could and self.row not in can

    def _next_below(self, state: State, to_act: list[Id]) -> Id:
        """The first still to act below the selected row, or else the first of all."""
        ids = list(state.combatants)
        below = ids[ids.index(self.row) :] if self.row in ids else []
        return next((who for who in below if who in to_act), to_act[0])


def _moved(state: State, start: Id | None, step: int) -> Id | None:
    ids = display_order(state)
    index = ids.index(start) if start in ids else 0
    return ids[max(0, min(len(ids) - 1, index + step))] if ids else start


def _first_standing(state: State, party: bool) -> Id | None:
    everyone = (state.combatants[who] for who in display_order(state))
    found = (each.id for each in everyone if each.present and (each.sheet.side == PARTY) == party)
    return next(found, None)
