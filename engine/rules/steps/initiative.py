"""Who goes when (B7)."""

from itertools import groupby

from winded.engine.dice.amount import D6
from winded.engine.model.events import InitiativeSet, TurnBegan
from winded.engine.model.state import Fight, Place
from winded.engine.refusal import Refusal
from winded.engine.rules.lookups import classes, effects, turn_order
from winded.engine.rules.play import Play


def fight_on(play: Play) -> Fight:
    if play.state.fight is None:
        raise Refusal("No fight is on. `fight` starts one.")
    return play.state.fight


def seat_everyone(play: Play, new_round: bool = False) -> None:
    """Roll for whoever has no place yet. Sides lose theirs with each new round."""
    fight = fight_on(play)
    old = () if new_round and not fight.individual else fight.order
    seated = {member for place in old for member in place.members}
    present = dict.fromkeys(combatant.sheet.side for combatant in play.state.combatants.values())
    sides = tuple(side for side in dict.fromkeys((*fight.sides, *present)) if side in present)
    if fight.individual:
        rollers = [
            (combatant.id, [("dex", classes.modifier(combatant.sheet.score("dex")))])
            for combatant in play.everyone()
            if combatant.present and combatant.id not in seated
        ]
    else:
        rollers = [(side, []) for side in sides if side not in seated]
    if not rollers:
        return
    new = [Place(play.roll("init", who, D6, bonus).total, (who,)) for who, bonus in rollers]
    # The sort is stable, so a newcomer goes after those that it ties with.
    order = sorted((*old, *new), key=lambda place: -place.score)
    if not fight.individual:
        order = [
            Place(score, tuple(member for place in tied for member in place.members))
            for score, tied in groupby(order, lambda place: place.score)
        ]
    now = () if new_round else turn_order.members_now(fight)
    at = next((i for i, place in enumerate(order) if now and now[0] in place.members), len(order))
    play.emit(InitiativeSet(tuple(order), at, sides))


def pass_turn(play: Play, first: int) -> bool:
    """Give the turn to the first place from `first` on where someone can act, if there is one."""
    fight = fight_on(play)
    ready = {
        turn_order.seat(fight, combatant)
        for combatant in play.state.combatants.values()
        if effects.able(combatant)
    }
    for at in range(first, len(fight.order)):
        if members := tuple(member for member in fight.order[at].members if member in ready):
            play.emit(TurnBegan(at, members))
            return True
    return False


def swap(play: Play) -> None:
    fight = fight_on(play)
    if not fight.individual:
        raise Refusal("Tied sides act together. `swap` is for `rules initiative=individual`.")
    pair = play.pick_one("who"), play.pick_one("target")
    seats = {place.members[0]: at for at, place in enumerate(fight.order)}
    if pair[0] == pair[1] or any(combatant.id not in seats for combatant in pair):
        raise Refusal("Name two who are in the order of initiative.")
    first, second = sorted(seats[combatant.id] for combatant in pair)
    order = list(fight.order)
    if order[first].score != order[second].score:
        play.forbid(f"{pair[0].name} and {pair[1].name} are not tied.")
    if first < fight.at <= second:
        play.forbid("One of them has had its turn, and would get another. Swap them next round.")
    order[first], order[second] = (
        Place(order[first].score, order[second].members),
        Place(order[second].score, order[first].members),
    )
    play.emit(InitiativeSet(tuple(order), fight.at, fight.sides))
