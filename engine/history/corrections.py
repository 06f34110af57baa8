"""Changing the past: `amend`, `boost`, `fix` and `strike`."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from winded.engine.dice.cup import BadAnswer, Die, Given, Question
from winded.engine.history.attempt import Attempt, Outcome, Services
from winded.engine.history.history import History
from winded.engine.language import parse, stored
from winded.engine.language.verbs import ALIASES, VERBS
from winded.engine.model.command import Boost, BoostKey, Command
from winded.engine.model.entries import Action, Correction
from winded.engine.model.events import Narrated, Rolled, Spent
from winded.engine.model.evolve import replay
from winded.engine.model.sheet import Id
from winded.engine.model.state import State
from winded.engine.refusal import Refusal
from winded.engine.rules.lookups.spends import avoidances
from winded.engine.rules.steps.spending import all_spends

STRUCK = "struck"


def last_action(history: History) -> int:
    """The place of the last action that still counts."""
    for at in reversed(range(len(history.actions))):
        if not history.actions[at].dropped:
            return at
    raise Refusal("There is no action to change yet.")


def numbered(history: History, number: int) -> int:
    at = history.find(number)
    if number > len(history.made):
        raise Refusal(f"There is no action {number}: the last is {len(history.made)}.")
    if at is None or history.actions[at].dropped:
        gone = "undone" if at is None else "taken out"
        raise Refusal(f"Action {number} was {gone}, so there is nothing to change.")
    return at


def as_typed(history: History, number: int) -> str:
    """An action's one command as it could be typed now, with the dice given from the table."""
    action = history.actions[numbered(history, number)]
    if len(action.commands) > 1:
        return ""
    rolls: dict[str, list[Die]] = {}
    for die in action.dice:
        if die.dice:
            rolls.setdefault(die.name, []).append(die)
    # Several rollers' dice are left out: listed by place, they would shift with the targets.
    given = [
        f"{name}={','.join(str(die.shown) for die in dice)}"
        for name, dice in rolls.items()
        if len({die.who for die in dice}) == 1 and not any(die.faces for die in dice)
    ]
    return " ".join((parse.spell_out(action.commands[0], history.name_of), *given))


def strike(history: History, at: int, text: str, services: Services) -> Outcome:
    return _correct(history, at, text, None, services)


def fix(history: History, at: int, text: str, changes: str, services: Services) -> Outcome:
    """`changes` is a whole command, or keys for the one that is there."""
    old, word = history.actions[at], changes.partition(" ")[0].casefold()
    whole = (word in VERBS or word in ALIASES) and not changes[len(word) :].lstrip().startswith("=")
    before = _under_both_names(history, history.state_at(at))
    if whole:
        parsed = parse.parse(before, changes, services.bestiary)
    else:
        parsed = parse.amend(before, _only_command(old), changes)
    command = parsed.command
    if whole:
        named = {who for ids in command.who.values() for who in ids}
        boosts = (b for each in old.commands for b in each.boosts if each.verb == command.verb)
        command = replace(command, boosts=tuple(b for b in boosts if b.who in named))
    else:
        command = replace(command, text=f"{command.text} ({changes})")
    # The dice of someone who turns out not to have rolled them go to whoever did.
    moved = {
        who
        for each in old.commands
        for role, ids in each.who.items()
        for who in ids
        if each.verb != command.verb or who not in command.who.get(role, ())
    }
    kept = [replace(die, who=None) if die.who in moved else die for die in old.dice]
    return _correct(history, at, text, _Retake([command], parsed.given, kept), services)


def boost(history: History, parsed: parse.Parsed, services: Services) -> Outcome:
    """P6: the last action again, with the same dice and these more."""
    at, asked, given = last_action(history), parsed.command, dict(parsed.given)
    old = history.actions[at]
    if len(asked.who["who"]) != 1:
        raise Refusal("Name the one who boosts.")
    who, dice = asked.who["who"][0], asked.number("dice", 1)
    key: BoostKey = "dmgboost" if asked.flag("damage") or "dmgextra" in given else "boost"
    kept, roll = list(old.dice), next(spend.roll for spend in all_spends() if spend.key == key)
    # These go behind the dice of earlier boosts, where a value given by name would replace them,
    # and ahead of any left over from a boost that was taken back.
    for shown in given.pop(roll, [])[:1]:
        Question(roll, who, f"{dice}d6", dice, 6 * dice).check(shown)
        made = sum(isinstance(e, Rolled) and (e.name, e.who) == (roll, who) for e in old.events)
        own = [place for place, die in enumerate(kept) if (die.name, die.who) == (roll, who)]
        kept.insert([*own, len(kept)][made], Die(roll, who, f"{dice}d6", shown))
    command = _only_command(old)
    command = replace(
        command,
        values=command.values | ({"force": "yes"} if asked.flag("force") else {}),
        boosts=(*command.boosts, Boost(who, key, dice)),
        text=f"{command.text} ({asked.text})",
    )
    outcome = _correct(history, at, asked.text, _Retake([command], given, kept), services)
    assert outcome.action
    unpaid = _spent_by_choice(outcome.action, who) <= _spent_by_choice(old, who)
    if unpaid and not outcome.needs and not asked.flag("force"):
        what = "damage roll" if key == "dmgboost" else "attack roll, save or check"
        raise Refusal(f"{history.name_of(who)} made no {what} to boost in the last action.")
    return outcome


def _spent_by_choice(action: Action, who: Id) -> int:
    """What it spent in the action, less what went on avoiding damage."""
    avoiding = avoidances(action.events)
    return sum(
        event.amount
        for at, event in enumerate(action.events)
        if isinstance(event, Spent) and event.who == who and at not in avoiding
    )


def _only_command(action: Action) -> Command:
    if len(action.commands) > 1:
        raise Refusal("That action holds several commands. Change its results with `set`.")
    return action.commands[0]


def _under_both_names(history: History, then: State) -> State:
    """For reading a WHO: those renamed since answer to either name, and today's names win."""
    renamed = {
        f"{who} today": replace(
            combatant, sheet=replace(combatant.sheet, name=history.name_of(who))
        )
        for who, combatant in then.combatants.items()
        if history.name_of(who) != combatant.name
    }
    return replace(then, combatants=then.combatants | renamed)


class _Retake(Struct, frozen=True):
    """An action to decide again."""

    commands: Sequence[Command]
    given: Given
    kept: Sequence[Die]

    def play(self, state: State, number: int, services: Services) -> Attempt:
        attempt, spare = Attempt(state, number, services), list(self.kept)
        for command in self.commands:
            try:
                spare = attempt.play(command, self.given, spare)
            except (LookupError, ValueError):
                stored.check(command)  # If it passes, the fault is in a rule.
                raise
        attempt.dice += spare
        return attempt


def _correct(
    history: History, at: int, text: str, retake: _Retake | None, services: Services
) -> Outcome:
    """Decide action `at` as `retake` says, or strike it, and then every later one again."""
    state, olds = history.state_at(at), history.actions[at:]
    news: list[Action] = []
    needs, dropped = [], []
    as_before = True
    for old in olds:
        first = not news
        if services.progress:
            services.progress(len(news), len(olds))
        if old.dropped or (first and retake is None):
            news.append(replace(old, events=(), dropped=old.dropped or STRUCK))
            as_before = as_before and bool(old.dropped)
            continue
        again = retake if first and retake else _Retake(old.commands, {}, old.dice)
        try:
            attempt = again.play(state, old.number, services)
        except Refusal as refusal:
            if first or isinstance(refusal, BadAnswer):
                raise
            news.append(replace(old, events=(), dropped=_cause(refusal, state)))
            dropped.append(news[-1])
            as_before = False
            continue
        new = attempt.finish(old.text if first else old.was, old.draws)
        as_before = as_before and attempt.events == [
            event for event in old.events if not isinstance(event, Narrated)
        ]
        if as_before:  # Lines already read aloud stand, though the phrases may have been edited.
            new = replace(new, events=old.events)
        state = replay(state, new.events) if as_before else attempt.state
        news.append(new)
        if attempt.need:
            needs.append((old.number, attempt.need))
    return Outcome(Correction(text, tuple(news)), news[0], state, tuple(needs), tuple(dropped))


def _cause(refusal: Refusal, state: State) -> str:
    """Its first sentence: the way out that follows is for one who has just typed the command."""
    text = str(refusal)
    names = [
        re.escape(combatant.name)
        for combatant in state.combatants.values()
        if "." in combatant.name
    ]
    stops = (found for found in re.finditer("|".join((*names, r"(\. )")), text) if found[1])
    return next((text[: stop.start()] for stop in stops), text.rstrip("."))
