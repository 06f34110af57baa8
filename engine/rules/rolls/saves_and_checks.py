"""Saving throws, checks and skills (rules B5 and B6)."""

from collections.abc import Callable, Sequence

from winded.engine.dice.amount import D6, D20, D100
from winded.engine.dice.cup import TOTAL, NeedRoll
from winded.engine.model.events import Hexed, Rolled
from winded.engine.model.sheet import Id
from winded.engine.rules.conditions import scores
from winded.engine.rules.party import classes
from winded.engine.rules.play import Play
from winded.engine.rules.powers import standing
from winded.engine.rules.powers.situation import Situation
from winded.engine.rules.spending import payment
from winded.engine.rules.spending.spends import Purchase, Use

BEST_CHANCE = 99  # No percentage is ever higher (rule W15).
_NATURAL_CHECKS = {1: True, 20: False}  # against an ability, whatever the modifiers


def saving_throw(
    play: Play,
    who: Id,
    save: str,
    mod: int = 0,
    purchases: Sequence[Purchase] = (),
    buy_if_it_fails: Callable[[], Sequence[Purchase]] | None = None,
    cause: str = "",
    against: frozenset[str] = frozenset(),
) -> Rolled:
    """The `cause` is for a player who is asked for the roll: "from Basilisk's gaze".

    `against` has the type of damage and the tags of what calls for it.
    """
    saver = play[who]
    needed = classes.save_number(saver.sheet, save)
    modifiers = []
    if saver.has_rules:
        modifiers += [(condition.name, condition.save) for condition in saver.borne]
        about = Situation(saver, saver, against | {save})
        modifiers += standing.modifiers(saver, "save", about, with_powers=play.runs_powers)
        modifiers = scores.without_overlap(saver, modifiers)
    if save in ("spells", "wands"):
        modifiers.append(("wis", classes.modifier(saver.sheet.score("wis"))))
    try:
        die = play.throw_d20("save", who, modifiers)
    except NeedRoll as need:  # A power calls for it unasked, so the player must be told which.
        target = needed - mod + (saver.spell_save_penalty if save == "spells" else 0)
        raise need.about(f"against {save} {cause}".strip(), None if purchases else target) from None
    if die.dice == TOTAL:  # The player has added its own modifiers already.
        modifiers = []
    modifiers += [("mod", mod), *payment.bonuses(play, who, Use.SAVE, purchases)]
    if save == "spells" and saver.spell_save_penalty:
        modifiers.append(("caster's FP", -saver.spell_save_penalty))
        play.emit(Hexed(who, 0))
    if buy_if_it_fails and die.shown + sum(value for _, value in modifiers) < needed:
        modifiers += payment.bonuses(play, who, Use.SAVE, buy_if_it_fails())
    return play.report(die, D20, modifiers, target=needed, label=save)


def ability_check(
    play: Play, who: Id, ability: str, mod: int = 0, purchases: Sequence[Purchase] = ()
) -> Rolled:
    """Low is good, so what helps is taken off the roll."""
    die = play.throw("check", who, D20)
    helps = [("mod", mod), *payment.bonuses(play, who, Use.CHECK, purchases)]
    modifiers = [(name, -value) for name, value in helps]
    score = play[who].score(ability)
    by_nature = _NATURAL_CHECKS.get(die.shown)
    return play.report(
        die, D20, modifiers, target=score, under=True, success=by_nature, label=ability
    )


def number_check(
    play: Play, who: Id, needed: int, mod: int = 0, purchases: Sequence[Purchase] = ()
) -> Rolled:
    die = play.throw("check", who, D20)
    modifiers = [("mod", mod), *payment.bonuses(play, who, Use.CHECK, purchases)]
    return play.report(die, D20, modifiers, target=needed)


def in_six_check(play: Play, who: Id, chance: int, label: str = "") -> Rolled:
    return play.roll("check", who, D6, target=chance, under=True, label=label or f"{chance}-in-6")


def skill_check(
    play: Play, who: Id, chance: int, purchases: Sequence[Purchase] = (), label: str = "skill"
) -> Rolled:
    """What is bought raises the chance. Dice that were paid for beforehand are rolled first."""

    def percent_bought(paid_when_rolled: bool) -> int:
        return sum(
            purchase.spend.percent * payment.total_bonus(play, who, Use.SKILL, [purchase])
            for purchase in purchases
            if purchase.spend.paid_when_rolled == paid_when_rolled
        )

    chance += percent_bought(paid_when_rolled=False)
    die = play.throw("check", who, D100)
    chance += percent_bought(paid_when_rolled=True)
    return play.report(die, D100, target=min(chance, BEST_CHANCE), under=True, label=label)
