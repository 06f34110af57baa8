"""Actions in plain words, for the referee."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from textwrap import shorten

from winded.engine.model import events as e
from winded.engine.model.entries import Action
from winded.engine.rules.conditions.usual_conditions import RETREATING, SURPRISED
from winded.engine.rules.spending.spends import avoidances
from winded.engine.views import party_sentences
from winded.engine.views.deeds import FALLS, Deed, Names, tell, tell_blow
from winded.engine.views.summing import blows_first, damage_summed, repeats_summed, rest_summed
from winded.engine.wording import crowd

_FEW = 3
_WITH_A_WEAPON = ("melee", "ranged")


def names_in(action: Action, name_of: Names) -> Names:
    """Names that also serve for those whom an action not yet in the history brings in."""
    new = {event.who: event.sheet.name for event in action.events if isinstance(event, e.Joined)}
    return lambda who: new.get(who) or name_of(who)


def sentence(action: Action, name_of: Names) -> str:
    """Several of a kind who do the same thing are counted: "Kobold ×8"."""
    name = names_in(action, name_of)
    if action.is_a_turn:
        return _whole_turn(action, name) or action.text
    if summary := _volley(action, name) or _power_worked(action, name) or _trap(action, name):
        return summary
    told = _toll(action.events)
    # A rest or a night tells its own length, and a wait has no event that does.
    if action.events and any(command.verb == "wait" for command in action.commands):
        turns = sum(event.turns for event in action.events if isinstance(event, e.TimePassed))
        told.append("a turn passes" if turns == 1 else f"{turns:,} turns pass")
    for clause, repeats in groupby(action_clauses(action, name_of)):
        times = len(list(repeats))
        told.append(clause + {1: "", 2: " twice"}.get(times, f" {times} times"))
    told += party_sentences.moves(action, name_of)
    told += party_sentences.shares(action.events, name_of)
    text = "; ".join(told) or action.text
    return text[:1].upper() + text[1:]


def _volley(action: Action, name: Names) -> str:
    """A mob's attacks as their totals: "18 attacks, 5 hit: Brand takes 7 (11 hp); …"."""
    blows = [event for event in action.events if isinstance(event, e.Struck)]
    attackers = list(dict.fromkeys(blow.by for blow in blows if blow.by))
    if len(action.commands) > 1 or action.commands[0].verb != "attack":
        return ""
    # Told one by one, a ghoul's three blows and their saves would bury what came of them.
    has_riders = len(blows) > 1 and any(isinstance(event, e.Affected) for event in action.events)
    if len(attackers) < _FEW and not (has_riders and attackers):
        return ""
    by = crowd(map(name, attackers), most=_FEW)
    others = [event for event in damage_summed(action.events) if not isinstance(event, e.Struck)]
    told = dict.fromkeys(clauses(_last_saves_only(others), name))
    hits = _hits(action.events)
    tally = f"{hits} of {len(blows)} hit" if hits else f"all {len(blows)} miss"
    return "; ".join((f"{by}: {tally}", *told))


def _whole_turn(action: Action, name: Names) -> str:
    """The spells, the tally of the blows, and then what came of it all."""
    events = action.events
    told = [f"{name(each.who)} casts {each.spell}" for each in events if isinstance(each, e.Cast)]
    blows = [each for each in events if isinstance(each, e.Struck)]
    if blows := [blow for blow in blows if blow.manner in _WITH_A_WEAPON]:
        by = crowd(map(name, dict.fromkeys(blow.by for blow in blows if blow.by)), most=_FEW)
        told.append(f"{by}: {_hits(events, _WITH_A_WEAPON)} of {len(blows)} hit")
    others = [each for each in damage_summed(events) if not isinstance(each, e.Struck | e.Cast)]
    told += dict.fromkeys(clauses(_last_saves_only(others), name))
    return "; ".join(told)


def _hits(events: Sequence[e.Event], manners: Sequence[str] = ()) -> int:
    """How many blows landed, harmful or not. With `manners`, only those count."""
    hits, was_harmless = 0, False
    for event in events:
        if isinstance(event, e.Struck):
            if not manners or event.manner in manners:
                hits += was_harmless or event.blow != "miss"
            was_harmless = False
        elif _does_no_harm(event):
            was_harmless = True
    return hits


def _does_no_harm(event: e.Event) -> bool:
    """Whether it tells of a blow that landed, though the `Struck` that follows is a miss."""
    return isinstance(event, e.Unharmed) or (isinstance(event, e.Stopped) and not event.left)


def _last_saves_only(events: Sequence[e.Event]) -> list[e.Event]:
    """Without the saves that were made against a power that came again."""
    last = {
        (event.who, event.power): at
        for at, event in enumerate(events)
        if isinstance(event, e.Affected)
    }
    needless: set[int] = set()
    for at, event in enumerate(events):
        if not isinstance(event, e.Affected) or event.unless != "saves":
            continue
        if _is_save_against_power(events, at - 1) and at != last[event.who, event.power]:
            needless |= {at - 1, at}
    return [event for at, event in enumerate(events) if at not in needless]


def _is_save_against_power(events: Sequence[e.Event], at: int) -> bool:
    if not 0 <= at < len(events) - 1:
        return False
    roll, result = events[at], events[at + 1]
    return isinstance(roll, e.Rolled) and roll.name == "save" and isinstance(result, e.Affected)


def _power_worked(action: Action, name: Names) -> str:
    """A spell, a breath or an item, and then what came of it."""
    events = action.events
    reached = {event.who for event in events if isinstance(event, e.Affected)}
    start = next((at for at, each in enumerate(events) if isinstance(each, e.Cast | e.Used)), None)
    if start is None or len(action.commands) > 1 or not reached:
        return ""
    opening, after = events[start], events[start + 1 :]
    head = clauses(events[: start + 1], name)
    if isinstance(opening, e.Cast):  # Its levels would crowd out its results.
        head[-1] = f"{name(opening.who)} casts {opening.spell}"
    told = _results(after, name) if len(reached) > 1 else clauses(damage_summed(after), name)
    return f"{'; '.join(head)}: {'; '.join(told) or 'no effect'}"


def _trap(action: Action, name: Names) -> str:
    """Harm to several who may each save: "1 of 3 save against breath: Brand and Pip take 7; …"."""
    first, *others = action.commands
    if others or "vs" not in first.values:
        return ""
    saves: dict[str | None, e.Rolled] = {}  # A later one, at 0 hit points, is told as usual.
    rest: list[e.Event] = []
    for event in action.events:
        if isinstance(event, e.Rolled) and event.name == "save" and event.who not in saves:
            saves[event.who] = event
        else:
            rest.append(event)
    if len(saves) < 2:
        return ""
    made = sum(bool(save.success) for save in saves.values())
    head = f"{made} of {len(saves)} save against {first.values['vs']}"
    return f"{head}: {'; '.join(_results(rest, name))}"


def _results(events: Sequence[e.Event], name: Names) -> list[str]:
    """What befell several: by outcome and not by victim, the gravest first."""
    saves = {at for at in range(len(events)) if _is_save_against_power(events, at)}
    rest = [each for at, each in enumerate(events) if at not in saves]
    rest = repeats_summed(damage_summed(rest))
    fates = {each.who: each.status for each in rest if isinstance(each, e.Fell)}
    names_by_deed: dict[str, list[str]] = {}
    taken = {each.who: each.amount for each in rest if isinstance(each, e.Damaged)}
    for fallen, status in fates.items():
        deed = f"takes {taken[fallen]} and {FALLS[status]}" if fallen in taken else FALLS[status]
        names_by_deed.setdefault(deed, []).append(name(fallen))
    immunities = set()
    for event, (who, deed) in _deeds(rest, name, join_avoiding=True):
        if isinstance(event, e.Fell) or (who in fates and isinstance(event, e.Damaged)):
            continue
        if isinstance(event, e.Affected | e.Unharmed):
            immunities.add(deed)
        if isinstance(event, e.Damaged | e.Healed):  # The rows show what each has left.
            deed = deed.partition(" (")[0]
        names_by_deed.setdefault(deed, []).extend([name(who)] if who else [])
    deeds = sorted(names_by_deed, key=lambda deed: deed in immunities)
    told = [shared_clause(names_by_deed[deed], deed) for deed in deeds]
    made = sum(isinstance(each, e.Affected) and each.unless == "saves" for each in events)
    return [f"{made} of {len(saves)} save", *told] if saves else told


def _toll(events: Sequence[e.Event]) -> list[str]:
    """The sum of a blow on many, which comes first since the rest may not fit."""
    struck = {event.who for event in events if isinstance(event, e.Struck)}
    if len(struck) <= _FEW:
        return []
    hurt = {event.who for event in events if isinstance(event, e.Damaged)}
    fallen = Counter(event.status for event in events if isinstance(event, e.Fell))
    parts = [f"{len(hurt)} of {len(struck)} hurt", *(f"{n} {how}" for how, n in fallen.items())]
    return [", ".join(parts)]


def action_clauses(action: Action, name_of: Names) -> list[str]:
    # Among several commands, a `spend` may come just before the spender's damage and avoid none.
    has_spend = any(command.verb == "spend" for command in action.commands)
    return clauses(action.events, names_in(action, name_of), join_avoiding=not has_spend)


def clauses(events: Sequence[e.Event], name: Names, join_avoiding: bool = True) -> list[str]:
    """One for each event worth telling. Those who do the same thing in a row share one.

    With `join_avoiding`, the reserves spent to avoid a blow are told as part of it.
    """
    groups: list[tuple[list[str], str]] = []  # names, and what they did
    just_hurt = just_failed = just_fell = None
    events = rest_summed(blows_first(repeats_summed(events)))
    for event, (who, deed) in _deeds(events, name, join_avoiding):
        last_names, last_deed = groups[-1] if groups else ([], "")
        alike = bool(last_names) and deed == last_deed and not isinstance(event, e.Damaged)
        if isinstance(event, e.Rested | e.Entered):  # It comes late, and reads best first.
            groups.insert(0, ([], deed))
        elif isinstance(event, e.Fell) and event.who in (just_hurt, just_failed):
            groups[-1] = (last_names, f"{last_deed}: {event.status}")
        elif isinstance(event, e.KnockedOut) and event.who == just_fell and len(last_names) == 1:
            groups[-1] = (last_names, f"{last_deed} for {event.lasts}")
        elif isinstance(event, e.Marked) and who and who == just_failed:
            groups[-1] = (last_names, f"{last_deed}: {deed.removeprefix('is ')}")
        elif who and alike and name(who) not in last_names:
            last_names.append(name(who))
        else:
            groups.append(([name(who)] if who else [], deed))
        just_hurt = event.who if isinstance(event, e.Damaged) else None
        just_fell = event.who if isinstance(event, e.Fell) else None
        fails_alone = isinstance(event, e.Affected) and not event.unless and not alike
        just_failed = who if fails_alone else None
    told = []
    for names, deed in groups:
        told.append(f"{crowd(names)} {_agreeing(deed, names)}".strip())
    return told


def _deeds(
    events: Sequence[e.Event], name: Names, join_avoiding: bool
) -> Iterator[tuple[e.Event, Deed]]:
    """What each event comes to, in the light of the others in its action."""
    joined = {event.who for event in events if isinstance(event, e.Joined)}
    set_outright = {event.who for event in events if isinstance(event, e.Adjusted)}
    kinds = set(map(type, events))
    turning = e.Turned in kinds
    fight_ends = e.FightEnded in kinds
    surprise = e.Surprised in kinds
    rout = any(isinstance(event, e.Fell) and event.status == "fled" for event in events)
    avoiding = avoidances(events) if join_avoiding else {}
    touched = {event.who for event in events if isinstance(event, e.Damaged | e.Regenerated)}
    fallen = {event.who for event in events if isinstance(event, e.Fell)}
    avoided, stopped = 0, Counter[str]()
    for at, event in enumerate(events):
        match event:
            case e.Struck() if at and _does_no_harm(events[at - 1]):
                pass
            case e.Stopped(left=0) if attacker := _attacker_in(events[at + 1 : at + 2]):
                whole = event.amount + stopped.pop(event.who, 0)
                yield event, (attacker, f"hits {name(event.who)} for {whole}, all stopped")
            case e.Stopped() if event.left:
                stopped[event.who] += event.amount
            case e.Unharmed() if attacker := _attacker_in(events[at + 1 : at + 2]):
                yield event, (attacker, f"hits {name(event.who)}, which {event.why}")
            case e.Rolled() if _is_save_against_power(events, at):
                pass
            case e.Affected() if _is_save_against_power(events, at - 1):
                outcome = "saves" if event.unless else "fails to save"
                yield event, (event.who, f"{outcome} against {event.power}")
            case e.RegrowthSet() if event.who not in touched:
                if attacker := _attacker_in(events[at + 1 : at + 2]):
                    yield event, (attacker, f"finishes {name(event.who)}, which will not rise")
                else:
                    yield event, (event.who, "will not rise again")
            case e.Marked() if surprise and event.condition.name == SURPRISED:
                pass
            case e.Marked() if e.Retreated in kinds and event.condition.name == RETREATING:
                pass
            case e.Spent() if at in avoiding:
                avoided = event.amount
            case e.Reckoned() | e.Adjusted() | e.XpSet() if event.who in joined:
                pass
            case e.Left() if fight_ends:  # That the fallen are cleared away goes without saying.
                pass
            case e.RulesSet() if e.AdventureOpened in kinds:
                pass
            case e.Encountered() if joined:  # Its figures are in the newcomers' rows.
                yield event, (None, f"{event.table}: {shorten(event.text, 50, placeholder='…')}")
            case e.Reckoned() if event.who in set_outright:
                pass
            case e.Unmarked() if at + 1 < len(events) and _is_fatal_end(event, events[at + 1]):
                yield event, (event.who, f"dies, still {event.name}")
            case e.Fell() if at and _is_fatal_end(events[at - 1], event):
                pass
            case e.Damaged() if not turning:
                who, deed = tell_blow(event, avoided, stopped.pop(event.who, 0), name)
                if not event.hp and event.amount and event.who not in fallen:
                    deed += " (0 hp)"  # No fall follows to say so.
                yield event, (who, deed)
                avoided = 0
            case e.Fell(status="dead") if turning:
                yield event, (event.who, "is destroyed")
            case e.MoraleChecked(held=True) if rout:
                yield event, (None, f"some of the {event.side} stand firm")
            case _ if told := tell(event, name):
                yield event, told


def _is_fatal_end(first: e.Event, second: e.Event) -> bool:
    """Whether a poison or a disease has run its time, and killed."""
    if not (isinstance(first, e.Unmarked) and isinstance(second, e.Fell)):
        return False
    return first.who == second.who and second.status == "dead"


def _attacker_in(events: Sequence[e.Event]) -> str | None:
    blows = (each for each in events if isinstance(each, e.Struck) and each.manner != "spell")
    return next((each.by for each in blows), None)


def shared_clause(names: list[str], deed: str) -> str:
    """What several have in common: "Kobold ×11 and Chief are asleep"."""
    names = list(dict.fromkeys(names))
    return f"{crowd(names)} {_agreeing(deed, names)}".strip()


def _agreeing(deed: str, names: list[str]) -> str:
    """With its verb in the plural if there are several names."""
    if len(names) < 2:
        return deed
    # "Takes 49 and dies" has two verbs.
    return re.sub(r"^\w+|(?<=\d and )(?:dies|is)\b", lambda verb: _plural(verb[0]), deed)


def _plural(verb: str) -> str:
    return {"is": "are", "has": "have", "touches": "touch"}.get(verb, verb.removesuffix("s"))
