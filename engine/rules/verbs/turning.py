"""`turn`: a cleric turns the undead (rule B12)."""

from functools import partial

from winded.engine.model.command import Command
from winded.engine.model.state import Combatant
from winded.engine.rules.lookups import classes
from winded.engine.rules.lookups.obstacles import not_up, out_of_action
from winded.engine.rules.lookups.spends import Use
from winded.engine.rules.play import Play
from winded.engine.rules.steps import spending, turning
from winded.engine.rules.verbs.reading import pick, pick_one, requests


def turn(play: Play, command: Command) -> None:
    cleric = pick_one(play, command, "who", should_not=partial(out_of_action, play.state))
    if classes.class_of(cleric.sheet) != "cleric":
        play.forbid(f"Only clerics turn undead, and {cleric.name} is none.")
    level, swept = classes.level_of(cleric.sheet), set(command.swept)
    # Nobody has to flag the undead. Where some are flagged, a side or pattern means those.
    some_are_flagged = any(each.sheet.undead and each.id in swept for each in play.everyone())

    def cannot_be_turned(target: Combatant) -> str:
        return "cannot turn itself" if target.id == cleric.id else not_up(target)

    def should_not_be_turned(target: Combatant) -> str:
        if some_are_flagged and target.id in swept and not target.sheet.undead:
            return "is not undead"
        if turning.is_too_strong(target, level):
            return f"is too strong for a cleric of level {level}"
        return ""

    targets = pick(play, command, "target", cannot_be_turned, should_not_be_turned)
    asked = requests(command, cleric.id, Use.TURNING_ROLL, Use.HIT_DICE_TURNED)
    purchases = spending.buy(play, cleric, asked, "turning")
    turning.turn_undead(play, cleric.id, targets, command.number("mod"), purchases)
