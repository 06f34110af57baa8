"""Rolling initiative, and passing the turn (rule B7)."""

from msgspec.structs import replace

from winded.engine.dice.amount import D6
from winded.engine.model.events import InitiativeSet, TurnBegan
from winded.engine.model.sheet import Id
from winded.engine.model.state import Combatant, Fight, Place
from winded.engine.refusal import Refusal
from winded.engine.rules.conditions import scores
from winded.engine.rules.fights import pace, turn_order
from winded.engine.rules.fights.turn_order import members_now
from winded.engine.rules.options import option
from winded.engine.rules.party import classes
from winded.engine.rules.play import Play


def current_fight(play: Play) -> Fight:
    if play.state.fight is None:
        raise Refusal("No fight is on. `fight` starts one.")
    return play.state.fight


def roll_initiative(play: Play, new_round: bool = False) -> None:
    """Roll for whoever has no place yet. Sides lose theirs with each new round."""
    fight = current_fight(play)
    rolls_each_round = not fight.individual or option(play.state, "reroll") == "round"
    old = () if new_round and rolls_each_round else fight.order
    placed = {member for place in old for member in place.members}
    present = {each.sheet.side: True for each in play.state.combatants.values()}
    sides = tuple(filter(present.get, dict.fromkeys((*fight.sides, *present))))
    if fight.individual:
        unplaced = (each for each in play.everyone() if each.present and each.id not in placed)
        new = [_roll_for_one(play, each) for each in unplaced]
    else:
        new = [_roll_for_a_side(play, side) for side in sides if side not in placed]
    places = [*old, *new]
    if new_round:
        places = pace.for_a_new_round(play, fight, places)
    elif not fight.individual:
        places = pace.with_slow_newcomers(play, fight, places)
    order = _in_order(fight, places)
    if new or order != fight.order:
        at = len(order) if new_round else _place_of_the_turn(fight, order)
        play.emit(InitiativeSet(order, at, sides))


def reconsider_pace(play: Play) -> None:
    """Until somebody acts, a change of weapon or a declared spell still counts for this round."""
    fight = play.state.fight
    if fight is None or not turn_order.nobody_has_acted(play.state):
        return
    order = _in_order(fight, pace.for_a_new_round(play, fight, fight.order))
    if order != fight.order:
        play.emit(InitiativeSet(order, len(order), fight.sides))
        pass_turn(play, 0)


def _roll_for_one(play: Play, roller: Combatant) -> Place:
    modifiers = [
        ("dex", classes.flat_modifier(roller.sheet.score("dex"))),
        ("halfling", int(classes.class_of(roller.sheet) == "halfling")),
        ("powers", pace.quickness(play, roller)),
    ]
    score = play.roll("init", roller.id, D6, modifiers).total
    return Place(score, (roller.id,), pace.pace_of(play, roller))


def _roll_for_a_side(play: Play, side: str) -> Place:
    quickness = _quickness(play, side)
    modifiers = [("powers", quickness)] if quickness else []
    return Place(play.roll("init", side, D6, modifiers).total, (side,))


def _quickness(play: Play, side: str) -> int:
    """What all who go by its roll have in common: one stiff golem does not slow a band of orcs."""
    each = set()
    for member in play.state.combatants.values():
        if member.sheet.side == side and member.status == "up":
            if not member.has_rules:
                return 0
            if pace.pace_of(play, member) == pace.IN_STEP:
                quickness = pace.quickness(play, member)
                if not quickness:
                    return 0
                each.add(quickness)
    return each.pop() if len(each) == 1 else 0


def _in_order(fight: Fight, places: list[Place]) -> tuple[Place, ...]:
    """The sort is stable, so a newcomer goes after those that it ties with. Tied sides join."""
    order = sorted(places, key=lambda place: (-place.pace, -place.score))
    if fight.individual:
        return tuple(order)
    joined: list[Place] = []
    for place in order:
        if joined and (joined[-1].pace, joined[-1].score) == (place.pace, place.score):
            place = replace(place, members=joined.pop().members + place.members)
        joined.append(place)
    return tuple(joined)


def _place_of_the_turn(fight: Fight, order: tuple[Place, ...]) -> int:
    """Where those who have the turn stand in the new order, or past its end if nobody has."""
    members = members_now(fight)
    for at, place in enumerate(order):
        if members and members[0] in place.members:
            return at
    return len(order)


def move(play: Play, mover: Combatant, other: Id, after: bool) -> None:
    """Nobody gains or loses a turn by it, unless the referee insists."""
    fight = current_fight(play)
    was_at = [place.members[0] for place in fight.order].index(mover.id)
    order = [*fight.order[:was_at], *fight.order[was_at + 1 :]]
    beside = [place.members[0] for place in order].index(other)
    goes_at = beside + 1 if after else beside
    if goes_at == was_at:
        raise Refusal(f"{mover.name} is there already.")
    order.insert(goes_at, replace(order[beside], members=(mover.id,)))
    others_done = fight.at - 1 if was_at < fight.at else fight.at
    holder_has_acted = not fight.acted.isdisjoint(members_now(fight))
    has_acted = turn_order.has_had_its_turn(play.state, mover)
    # In the very place that has the turn, it counts as passed if a turn has been taken there.
    is_passed = goes_at < others_done or (
        goes_at == others_done and (has_acted or holder_has_acted)
    )
    if has_acted and not is_passed:
        play.forbid(f"{mover.name} has had its turn, and would get another. Move it next round.")
    if is_passed and not has_acted:
        play.forbid(f"That place has passed, so {mover.name} would lose its turn.")
    at = others_done + 1 if is_passed else others_done
    play.emit(InitiativeSet(tuple(order), at, fight.sides))
    if members_now(current_fight(play)) != members_now(fight) and not pass_turn(play, at):
        play.emit(TurnBegan(len(order)))


def pass_turn(play: Play, first: int) -> bool:
    """Give the turn to the first place from `first` on where someone can act, if there is one."""
    fight = current_fight(play)
    for at in range(first, len(fight.order)):
        members = [each for each in fight.order[at].members if _can_act(play, fight, each)]
        if members:
            play.emit(TurnBegan(at, tuple(members)))
            return True
    return False


def _can_act(play: Play, fight: Fight, member: str) -> bool:
    """Whether a combatant, or anyone who goes by a side's roll, could take its turn."""
    everyone = play.state.combatants
    for each in [everyone[member]] if member in everyone else everyone.values():
        is_of_it = each.status == "up" and member in (each.sheet.side, each.id)
        if is_of_it and turn_order.seat(fight, each) == member and scores.able(each):
            return True
    return False
