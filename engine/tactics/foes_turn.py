"""The foes' whole turn, as commands for the referee to look over."""

from collections import defaultdict
from random import Random

from msgspec.structs import replace

from winded.engine.history.history import History
from winded.engine.model.command import Command
from winded.engine.model.events import FightBegan, Struck
from winded.engine.model.sheet import PARTY, Id
from winded.engine.model.state import Combatant, State
from winded.engine.refusal import Refusal
from winded.engine.rules.combat.habits import victims_in_its_grip
from winded.engine.rules.fights import mobs, turn_order
from winded.engine.tactics.chooser import Chooser
from winded.engine.tactics.habits import Habits
from winded.engine.tactics.ranks import Ranks, Team

_LOOK_BACK = 200  # actions, to learn whom each foe has been fighting


def propose(history: History, rng: Random, habits: Habits, everyone_reaches: bool) -> list[Command]:
    """Those of a kind who attack alike share a command.

    With `everyone_reaches`, the ranks say only whom a foe picks, and keep no foe out of the fight.
    """
    state = history.state
    foes = _require_waiting(state)
    chooser = Chooser(
        replace(habits, abreast=len(state.combatants)) if everyone_reaches else habits
    )
    party, _ = Ranks(habits.abreast).teams(state)
    _, enemies = chooser.ranks.teams(state)
    last_targets = _last_targets(history)
    commands: list[Command] = []
    newly_aimed: dict[str, list[int]] = defaultdict(list)  # places in `commands`, by kind
    spoken_for: set[Id] = set()  # by an earlier spell or power
    for foe in foes:
        command = chooser.choose(state, foe, (party, enemies), rng)
        if command and not spoken_for.isdisjoint(command.who.get("at", ())):
            others = _without(party, spoken_for)
            command = chooser.choose(state, foe, (others, enemies), rng) or command
        if command is None:
            continue
        named = set(command.who.get("at", ()))
        if named < set(party.up):  # What is aimed at everyone leaves nobody else to turn to.
            spoken_for |= named
        if command.verb == "attack" and last_targets.get(foe.id) in party.able:
            command = aimed_at(command, last_targets[foe.id])
        elif command.verb == "attack" and not victims_in_its_grip(state, foe):
            newly_aimed[mobs.kind_of(foe)].append(len(commands))
        commands.append(command)
    for places in newly_aimed.values():
        _share_out(commands, places, party.front)
    return _mobs_together(state, commands)


def _without(team: Team, some: set[Id]) -> Team:
    up, able, front = (
        [who for who in ids if who not in some] for ids in (team.up, team.able, team.front)
    )
    return Team(up, able, front, team.fallen)


def aimed_at(attack: Command, target: Id) -> Command:
    return replace(attack, who=attack.who | {"target": (target,)})


def _require_waiting(state: State) -> list[Combatant]:
    if state.fight is None:
        raise Refusal("No fight is on. n starts one.")
    if foes := mobs.foes_yet_to_act(state):
        return foes
    if any(each.sheet.side != PARTY for each in turn_order.acting(state)):
        raise Refusal("The foes have acted. n passes the turn.")
    raise Refusal("It is no foe's turn. n passes the turn.")


def _last_targets(history: History) -> dict[Id, Id]:
    """Whom each has last struck at with a weapon in this fight."""
    found: dict[Id, Id] = {}
    for at in reversed(range(len(history.actions))[-_LOOK_BACK:]):
        for event in reversed(history.actions[at].events):
            if isinstance(event, FightBegan):
                return found
            if isinstance(event, Struck) and event.by and event.manner in ("melee", "ranged"):
                found.setdefault(event.by, event.who)
    return found


def _share_out(commands: list[Command], places: list[int], front: list[Id]) -> None:
    """A mob spreads evenly along the front rank, with neighbours on one target."""
    if len(places) >= len(front) > 1:
        for count, place in enumerate(places):
            commands[place] = aimed_at(commands[place], front[count * len(front) // len(places)])


def _mobs_together(state: State, commands: list[Command]) -> list[Command]:
    together: dict[object, Command] = {}
    for command in commands:
        [who] = command.who["who"]
        key: object = who
        if command.verb == "attack":
            kind = mobs.kind_of(state.combatants[who])
            key = (kind, command.who["target"], *command.values.items())
        if earlier := together.get(key):
            command = replace(earlier, who=earlier.who | {"who": (*earlier.who["who"], who)})
        together[key] = command
    return list(together.values())
