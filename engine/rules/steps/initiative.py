"""Rolling initiative, and passing the turn (rule B7)."""

from itertools import groupby

from winded.engine.dice.amount import D6
from winded.engine.model.events import InitiativeSet, TurnBegan
from winded.engine.model.state import Fight, Place
from winded.engine.refusal import Refusal
from winded.engine.rules.lookups import classes, effects, turn_order
from winded.engine.rules.play import Play


def current_fight(play: Play) -> Fight:
    if play.state.fight is None:
        raise Refusal("No fight is on. `fight` starts one.")
    return play.state.fight


def roll_initiative(play: Play, new_round: bool = False) -> None:
    """Roll for whoever has no place yet. Sides lose theirs with each new round."""
    fight = current_fight(play)
    old = () if new_round and not fight.individual else fight.order
    placed = {member for place in old for member in place.members}
    present = dict.fromkeys(each.sheet.side for each in play.state.combatants.values())
    sides = tuple(side for side in dict.fromkeys((*fight.sides, *present)) if side in present)
    if fight.individual:
        rollers = [
            (combatant.id, [("dex", classes.modifier(combatant.sheet.score("dex")))])
            for combatant in play.everyone()
            if combatant.present and combatant.id not in placed
        ]
    else:
        rollers = [(side, []) for side in sides if side not in placed]
    if not rollers:
        return
    new = [Place(play.roll("init", who, D6, bonus).total, (who,)) for who, bonus in rollers]
    # The sort is stable, so a newcomer goes after those that it ties with.
    order = sorted((*old, *new), key=lambda place: -place.score)
    if not fight.individual:
        order = _with_ties_joined(order)
    at = len(order) if new_round else _place_of_the_turn(fight, order)
    play.emit(InitiativeSet(tuple(order), at, sides))


def _with_ties_joined(order: list[Place]) -> list[Place]:
    return [
        Place(score, tuple(member for place in tied for member in place.members))
        for score, tied in groupby(order, lambda place: place.score)
    ]


def _place_of_the_turn(fight: Fight, order: list[Place]) -> int:
    """Where those who have the turn stand in the new order, or past its end if nobody has."""
    members = turn_order.members_now(fight)
    for at, place in enumerate(order):
        if members and members[0] in place.members:
            return at
    return len(order)


def pass_turn(play: Play, first: int) -> bool:
    """Give the turn to the first place from `first` on where someone can act, if there is one."""
    fight = current_fight(play)
    everyone = play.state.combatants.values()
    ready = {turn_order.seat(fight, each) for each in everyone if effects.able(each)}
    for at in range(first, len(fight.order)):
        if members := tuple(member for member in fight.order[at].members if member in ready):
            play.emit(TurnBegan(at, members))
            return True
    return False
