"""The command that a key starts, where that depends on how things stand at the table.

The binding `suggest('aid')` calls `aid`, and so on.
"""

from winded.engine.language.words import quote
from winded.engine.refusal import Refusal
from winded.engine.rules.advice import reminders
from winded.engine.rules.combat import weapons
from winded.engine.rules.fights import morale as morale_rules
from winded.engine.rules.magic import declaring, spell_slots
from winded.engine.rules.powers import own_powers
from winded.engine.rules.rooms.lurking import lurkers
from winded.engine.rules.spending.buying import on_offer
from winded.saves.rules import shelf
from winded.tui.input.selection import as_who
from winded.tui.screens.table.game import Game
from winded.tui.text import foot, rule_choices


class AtOnce(str):
    """A command that is due and complete, and so needs no Enter."""


def for_chosen(game: Game, verb: str) -> str:
    return f"{verb} {as_who(game.selection.chosen(game.state))} "


def cast(game: Game) -> str:
    """One key serves for spells and for a monster's own powers.

    On a row with no magic at all, it is for the first on that side who has a spell left.
    """
    state = game.state
    sheet = game.selection.chosen(state)[0].sheet
    if spell_slots.is_caster(sheet):
        return for_chosen(game, "cast")
    if own_powers.usable(sheet):
        return for_chosen(game, "use")
    friends = (each for each in state.combatants.values() if each.sheet.side == sheet.side)
    casters = declaring.casters_among(state, friends)
    if casters and not spell_slots.spell_list(sheet) and not game.selection.picked:
        return f"cast {as_who(casters[:1])} "
    return for_chosen(game, "cast")


def declare(game: Game) -> str:
    """For the selected caster, or else for a side, whose caster the spell will pick out."""
    state = game.state
    selected = game.selection.chosen(state)[0]
    casters = declaring.casters_among(state, (selected, *state.combatants.values()))
    if not casters:
        raise Refusal("Nobody has a spell left to declare.")
    if casters[0].id == selected.id:
        return f"declare {as_who([selected])} "
    friends = (each for each in casters if each.sheet.side == selected.sheet.side)
    return f"declare {quote(next(friends, casters[0]).sheet.side)} "


def wield(game: Game) -> str:
    """If only one weapon is not in hand, it is typed already."""
    wielder = game.selection.chosen(game.state)[0]
    spare = (*weapons.carried(wielder.sheet)[1:], *weapons.missiles(wielder.sheet)[1:])
    if not spare:
        raise Refusal(
            f'{wielder.name} has no other weapon. = gives it some: weapon="sword, silver dagger".'
        )
    name = spare[0][0].label if len(spare) == 1 else ""
    return f"wield {as_who([wielder])} {name}"


def boost(game: Game) -> str:
    """Take the boost on offer. With none, start one for whoever acted last."""
    state, history = game.state, game.history
    if offer := foot.boost_offer(history):
        return AtOnce(f"boost {quote(history.name_of(offer.who))} {offer.dice}")
    spends = (spend for combatant in state.combatants.values() for spend in on_offer(combatant))
    if not any(spend.key == "boost" for spend in spends):
        raise Refusal(f"Nobody here has reserves to boost a roll with under {state.model}.")
    roles = history.actions[history.last_place()].commands[0].who
    if actors := roles.get("by") or roles.get("who"):
        return f"boost {quote(history.name_of(actors[0]))} "
    return "boost "


def aid(game: Game) -> str:
    """Aid the chosen rows or, if they are on their feet, the first who is down and needs it."""
    patients = game.selection.chosen(game.state)
    everyone = game.state.combatants.values()
    in_need = [combatant for combatant in everyone if combatant.down and not combatant.aided]
    if in_need and not patients[0].down:
        patients = in_need[:1]
    return f"aid {as_who(patients)} "


def morale(game: Game) -> str:
    if sides := list(morale_rules.due(game.state)):
        return AtOnce(f"morale {quote(sides[0])}")
    return "morale foes "


def end(game: Game) -> str:
    if game.state.fight:
        return "end "
    if able := reminders.recoverers(game.state):
        return f"aftermath {as_who(able)} "
    return "aftermath "


def recover(game: Game) -> str:
    """Offer it to all who can recover, unless the referee has picked rows."""
    able = reminders.recoverers(game.state)
    if able and not game.selection.picked:
        return f"recover {as_who(able)} "
    return for_chosen(game, "recover")


def level(game: Game) -> str:
    """The first who has earned one. With nobody due, the referee may still give one."""
    if ready := reminders.ready_to_level(game.state):
        return AtOnce(f"level {as_who(ready[:1])}")
    return for_chosen(game, "level")


def apply(game: Game) -> str:
    if foot.powers_due(game.history):
        return AtOnce("amend apply")
    if hidden := lurkers(game.state):
        return AtOnce(f"set {as_who(hidden)} unseen=no")
    if shelf.edited(game.state.house):
        return AtOnce(rule_choices.house_command(each.file for each in game.state.house))
    raise Refusal("Nothing is due from a monster's power, and no house rule has been edited.")


def torch(game: Game) -> str:
    return f"{reminders.another_light(game.state, 'torch')} "


def away(game: Game) -> str:
    return for_chosen(game, "back" if game.selection.chosen(game.state)[0].away else "away")


def fix(game: Game) -> str:
    from winded.engine.history import corrections  # The first frame need not wait for it.

    history = game.history
    number = game.selection.action_to_correct(history)
    return f"fix {number} {corrections.as_typed(history, number)}"


def strike(game: Game) -> str:
    return f"strike {game.selection.action_to_correct(game.history)} "
