"""Changing the past: `amend`, `boost`, `fix`, `strike` and `restore`."""

from collections.abc import Sequence

from msgspec.structs import replace

from winded.engine.dice.cup import Die, Given, Question
from winded.engine.history import later_actions, reconsider, same_combatants, timelines, whole_turn
from winded.engine.history.attempt import Attempt, Outcome, Services
from winded.engine.history.carry_over import is_carried_over
from winded.engine.history.history import History
from winded.engine.language import parse, stored
from winded.engine.language.verbs import ALIASES, VERBS
from winded.engine.model.command import Boost, BoostKey, Command
from winded.engine.model.entries import STRUCK, Action
from winded.engine.model.events import Rolled, Spent
from winded.engine.model.sheet import Id
from winded.engine.refusal import Refusal
from winded.engine.rules.spending.buying import all_spends
from winded.engine.rules.spending.spends import avoidances


def numbered(history: History, number: int) -> int:
    """The place of an action that counts."""
    _require_made(history, number)
    at = history.find(number)
    if at is None or history.actions[at].dropped:
        gone = "undone" if at is None else "taken out"
        raise Refusal(f"Action {number} was {gone}. `restore {number}` brings it back.")
    return at


def _require_made(history: History, number: int) -> None:
    if number > len(history.made):
        raise Refusal(f"There is no action {number}: the last is {len(history.made)}.")


def _counts(history: History, number: int) -> bool:
    at = history.find(number)
    return at is not None and not history.actions[at].dropped


def as_typed(history: History, number: int) -> str:
    """An action's one command as it could be typed now, with the dice given from the table."""
    at = numbered(history, number)
    action = history.actions[at]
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
    names = same_combatants.names_to_type(history, history.state_at(at))
    spelled = parse.spell_out(action.commands[0], lambda who: names.get(who, history.name_of(who)))
    return " ".join((spelled, *given))


def strike(history: History, at: int, text: str, services: Services) -> Outcome:
    struck = replace(history.actions[at], events=(), dropped=STRUCK)
    return later_actions.follow(history, text, struck, services)


def restore(history: History, asked: Command, services: Services) -> Outcome:
    """Bring back an undone, struck or dropped action, or an action's undone correction."""
    number = asked.number("action")
    _require_made(history, number)
    wanted = timelines.last_in_force(history, number)
    if _counts(history, number):
        undone = history.undone_correction(number)
        if undone is None or undone.text == wanted.text:
            raise Refusal(f"Action {number} still counts, so there is nothing to restore.")
        wanted = undone
    earlier = timelines.where_it_counted(history, wanted)
    record = timelines.counting_record(earlier, wanted)
    if record is None:
        raise Refusal(f"Action {number} has never counted, so there is nothing to restore.")
    old, then = record
    now = history.state_at(history.place_of(number))
    action, need = timelines.record_on_table(earlier, wanted, now), None
    if action is None or action.dropped:
        old = replace(old, commands=tuple(_forced_if(asked, each) for each in old.commands))
        action, need = reconsider.reconsider(old, then, now, services)
    if action.dropped:
        waived = reconsider.waivers(old, then, now)
        refusal = reconsider.trial(now, old, old.commands, waived).refusal
        why = _missing_arrival(history, old) or refusal or f"{action.dropped}."
        raise Refusal(f"Action {number} cannot come back yet. {why}")
    return later_actions.follow(history, asked.text, action, services, need, earlier)


def _missing_arrival(history: History, action: Action) -> str:
    """The way out, if the action names someone whose arrival no longer counts."""
    for who in (who for each in action.commands for ids in each.who.values() for who in ids):
        arrival = who.partition(".")[0]
        if (
            arrival.isdigit()
            and int(arrival) != action.number
            and not _counts(history, int(arrival))
        ):
            return f"First `restore {arrival}`, which adds {history.name_of(who)}."
    return ""


def _forced_if(asked: Command, command: Command) -> Command:
    if not asked.flag("force"):
        return command
    return replace(command, values=command.values | {"force": "yes"})


def fix(history: History, at: int, text: str, changes: str, services: Services) -> Outcome:
    """`changes` is a whole command, or keys for the one that is there."""
    old = history.actions[at]
    if changes in (old.text, as_typed(history, old.number)):
        return Outcome(None, message=f"That is action {old.number} as it stands: nothing changes.")
    if is_carried_over(old):
        raise Refusal("That action brought the party here. Change them with `set`.")
    word = changes.partition(" ")[0].casefold()
    is_verb = word in VERBS or word in ALIASES
    if is_verb and not changes[len(word) :].lstrip().startswith("="):
        attempt = _replace_commands(history, at, changes, services)
    else:
        then = history.state_at(at)
        applied = _only_command(reconsider.as_it_applied(old, then))
        parsed = parse.amend(
            same_combatants.under_both_names(history, then), applied, changes, services.powers
        )
        command = replace(parsed.command, text=f"{parsed.command.text} ({changes})")
        attempt = _retake(history, at, command, parsed.given, _kept_dice(old, command), services)
    return _correct(history, at, text, attempt)


def _replace_commands(history: History, at: int, line: str, services: Services) -> Attempt:
    old, then = history.actions[at], history.state_at(at)
    named = same_combatants.under_both_names(history, then)
    parsed = parse.parse(named, line, services.bestiary, services.powers)
    batches = same_combatants.Batches(history, old)
    if parsed.command.verb == "load":
        attempt = Attempt.again(then, old, services)
        attempt.play_lines(services.lines_of(parsed.command), batches.assign)
        return attempt
    command = same_combatants.with_patterns_as_then(parsed.command, old, then)
    involved = {who for ids in command.who.values() for who in ids}
    boosts = tuple(
        boost
        for each in old.commands
        for boost in each.boosts
        if each.verb == command.verb and boost.who in involved
    )
    excerpt = next((each.excerpt for each in old.commands if each.verb == command.verb), None)
    command = batches.assign_alone(replace(command, boosts=boosts, excerpt=excerpt))
    # In a whole turn the others still act, and so need their dice.
    kept = old.dice if old.is_a_turn else _kept_dice(old, command)
    return _retake(history, at, command, parsed.given, kept, services)


def _kept_dice(old: Action, command: Command) -> list[Die]:
    """The dice of someone who turns out not to have rolled them go to whoever did."""
    moved = {
        who
        for each in old.commands
        for role, ids in each.who.items()
        for who in ids
        if each.verb != command.verb or who not in command.who.get(role, ())
    }
    dice = (replace(die, by="") if die.by in moved else die for die in old.dice)
    return [replace(die, who=None) if die.who in moved else die for die in dice]


def boost(history: History, parsed: parse.Parsed, services: Services) -> Outcome:
    """P6: the last action again, with the same dice and these more."""
    at, asked, given = history.last_place(), parsed.command, dict(parsed.given)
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
    command = _forced_if(asked, _command_to_boost(old, who))
    command = replace(
        command,
        boosts=(*command.boosts, Boost(who, key, dice)),
        text=f"{command.text} ({asked.text})",
    )
    outcome = _correct(
        history, at, asked.text, _retake(history, at, command, given, kept, services)
    )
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


def _command_to_boost(action: Action, who: Id) -> Command:
    """In a whole turn, the last that names the booster."""
    if action.is_a_turn:
        for command in reversed(action.commands):
            if any(who in ids for ids in command.who.values()):
                return command
    return _only_command(action)


def _only_command(action: Action) -> Command:
    if action.is_a_turn:
        raise Refusal(
            "That is a whole turn. Give one foe's part in full, as in"
            f" `fix {action.number} attack WHO TARGET`."
        )
    if len(action.commands) > 1:
        raise Refusal("That action holds several commands. Change its results with `set`.")
    return action.commands[0]


def _retake(
    history: History,
    at: int,
    command: Command,
    given: Given,
    kept: Sequence[Die],
    services: Services,
) -> Attempt:
    """Decide this command in place of action `at`, or of its actors' part in a whole turn."""
    old, then = history.actions[at], history.state_at(at)
    attempt = Attempt.again(then, old, services, kept)
    attempt.waived = reconsider.waivers(old, then, then)
    commands, place = whole_turn.with_command(old, command)
    for index, each in enumerate(commands):
        try:
            if index == place:
                attempt.play_typed(each, given)
            else:
                whole_turn.play_or_pass_over(attempt, each, attempt.play)
        except (LookupError, ValueError):
            stored.check(each)  # If it passes, the fault is in a rule.
            raise
    return attempt


def _correct(history: History, at: int, text: str, attempt: Attempt) -> Outcome:
    old = history.actions[at]
    lines = reconsider.lines_for(old, attempt.before, attempt)
    corrected = attempt.finish(lines, old.text, old.draws)
    outcome = later_actions.follow(history, text, corrected, attempt.services, attempt.need)
    return replace(outcome, message=attempt.warning)
