"""Who fights hand to hand, and who stands behind."""

from msgspec import Struct

from winded.engine.model.sheet import PARTY, Id, Sheet, once_a_sheet
from winded.engine.model.state import State
from winded.engine.rules.combat import weapons
from winded.engine.rules.conditions import scores
from winded.engine.rules.magic import spell_slots
from winded.engine.rules.party import classes
from winded.engine.tactics import blows

_FRAIL_HIT_DIE = 4


class Team(Struct, gc=False):
    """The party, or all the other sides, which fight as one (rule O2)."""

    up: list[Id]
    able: list[Id]  # those of them who can still fight
    front: list[Id]  # those of the able who fight hand to hand
    fallen: list[Id]  # alive, but not up


class Ranks:
    def __init__(self, abreast: int) -> None:
        self.abreast = abreast

    def teams(self, state: State) -> tuple[Team, Team]:
        """The party, and its foes."""
        party, foes = Team([], [], [], []), Team([], [], [], [])
        for who, each in state.combatants.items():
            team = party if each.sheet.side == PARTY else foes
            if each.status == "up" and not each.away:  # `standing`, without the call
                team.up.append(who)
                if not ((each.conditions or each.injuries) and scores.out_of_the_fight(each)):
                    team.able.append(who)
            elif each.status != "dead" and each.present:
                team.fallen.append(who)
        party.front = self.front_rank(state, party.able, foes.able)
        foes.front = self.front_rank(state, foes.able, party.able)
        return party, foes

    def front_rank(self, state: State, team: list[Id], enemies: list[Id]) -> list[Id]:
        if len(team) <= self.abreast:
            return team
        everyone = state.combatants
        order = sorted(team, key=lambda who: _place(everyone[who].sheet))
        enemy = everyone[enemies[0]] if enemies else None
        # Those with silver or magic go forward.
        if enemy and enemy.sheet.needs and all(everyone[who].sheet.needs for who in enemies):
            order.sort(key=lambda who: blows.best_weapon(everyone[who], enemy, False) is None)
        return order[: self.abreast]


@once_a_sheet
def _place(sheet: Sheet) -> tuple[int, int]:
    return _hangs_back(sheet), -sheet.ac


def _hangs_back(sheet: Sheet) -> int:
    """The higher, the later it comes forward."""
    is_frail = classes.CLASSES[classes.class_of(sheet)].die <= _FRAIL_HIT_DIE
    casts = spell_slots.is_caster(sheet)
    if casts and (is_frail or sheet.side != PARTY):
        return 2
    return int(is_frail or weapons.is_shot(sheet, weapons.in_hand(sheet)))
