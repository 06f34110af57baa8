"""What the players saw of an action, as beats. A beat has no field that could hold a secret."""

from collections.abc import Sequence

from msgspec import Struct

from winded.engine.model import events as e
from winded.engine.model.evolve import Draft
from winded.engine.model.sheet import PARTY, Id, Kind
from winded.engine.model.state import Combatant, State
from winded.engine.narration import nouns
from winded.engine.narration.grammar import SOMETHING, Noun
from winded.engine.narration.phrase_book import Book
from winded.engine.rules.lookups import effects
from winded.engine.rules.options import option
from winded.engine.rules.zones import told_zone

_WORTH_TELLING = (e.Struck, e.Healed, e.Aided, e.Channelled, e.Fell, e.Woke, e.Rested)


class Beat(Struct, frozen=True):
    """One thing to tell. It takes a phrase from each of two sections of the phrase book."""

    section: str  # for what happened, such as "miss" or "healing"; or ""
    feeling: str = ""  # for how the victim is now, such as "zone2" or "dead"; or ""
    tags: frozenset[str] = frozenset()  # which of a section's lists fit
    about: str = ""  # the victim's name
    kind: Kind = "extra"
    victim: Noun = SOMETHING
    attacker: Noun | None = None
    weapon: Noun | None = None


def beats(before: State, events: Sequence[e.Event], book: Book) -> list[Beat]:
    if not any(isinstance(event, _WORTH_TELLING) for event in events):
        return []
    witness = _Witness(before, book)
    for event in events:
        witness.watch(event)
    if option(witness.state, "narration") != "on":
        return []
    return witness.beats()


class _Witness(Draft):
    """Follows the events, to know how each victim stood just before its blow and just after."""

    def __init__(self, before: State, book: Book) -> None:
        self.before = before
        super().__init__(before)
        self.book = book
        self.blows: list[Beat] = []
        self.before_blow: dict[Id, Combatant] = {}  # each victim of a blow that is now landing
        self.saved_against: dict[str | None, str] = {}  # for that blow
        self.after_last_blow: dict[Id, Combatant] = {}
        self.tended: dict[Id, str] = {}  # how: the tag "magic" or "plain"
        self.rest: e.Rested | None = None

    def watch(self, event: e.Event) -> None:
        match event:
            case e.Damaged():
                self.before_blow[event.who] = self.state.combatants[event.who]
            # A save after the damage is against death. Telling of it would give away hit points.
            case e.Rolled(name="save") if event.who not in self.before_blow:
                self.saved_against[event.who] = event.label
            case e.Healed():
                self.tended[event.who] = "magic" if event.magical else "plain"
            case e.Aided():
                self.tended.setdefault(event.who, "plain")
            case e.Channelled():
                self.tended[event.to] = "magic"
            case e.Rested():
                self.rest = event
        self.apply(event)
        if isinstance(event, e.Struck):
            victim = self.state.combatants[event.who]
            self.after_last_blow[victim.id] = victim
            was = self.before_blow.pop(victim.id, victim)
            save = self.saved_against.pop(victim.id, None)
            if not victim.sheet.unseen:
                self.blows.append(self._blow(event, was, victim, save))

    def beats(self) -> list[Beat]:
        """The blows, then the rest if there was one, then the other changes."""
        seen = [each for each in self.state.combatants.values() if not each.sheet.unseen]
        changes = [beat for combatant in seen if (beat := self._change(combatant))]
        party_is_up = any(each.sheet.side == PARTY and each.status == "up" for each in seen)
        # The phrases for a rest are peaceful, and would jar beside a death.
        somebody_died = any(beat.feeling == "dead" for beat in changes)
        if self.rest and party_is_up and not somebody_died:
            rest = Beat("rest", tags=frozenset({_rest_tag(self.rest)}))
            return [*self.blows, rest, *changes]
        return [*self.blows, *changes]

    def _change(self, now: Combatant) -> Beat | None:
        """What happened to a combatant apart from blows, judged only by how it began and ended."""
        was = self.after_last_blow.get(now.id) or self.before.combatants.get(now.id)
        if was is None or was.sheet.unseen:
            return None
        if now.status == "up" and (was.down or was.status == "dead"):
            return self._beat("waking", now, set())
        died = now.status == "dead" and was.status != "dead"
        fell = now.down and not was.down
        if died or fell:
            return self._beat("", now, set())
        if self.rest:
            # Rest heals only the hurt, so to tell of its healing would give away a small wound.
            # Only a change of zone is told.
            if now.sheet.kind == "pc" and _feeling(self.state, now) != _feeling(self.before, was):
                return self._beat("", now, {"rested"})
        elif now.id in self.tended:
            tags = {self.tended[now.id], "senseless" if now.down else "awake"}
            return self._beat("healing", now, tags)
        return None

    def _blow(self, event: e.Struck, was: Combatant, victim: Combatant, save: str | None) -> Beat:
        section: str = event.blow
        if section != "miss" and (victim.down or victim.status == "dead"):
            section = "defenceless" if was.down or effects.helpless(was) else "felling"

        dealer = None
        if event.by and event.by != victim.id:
            dealer = self.state.combatants.get(event.by)
        if dealer and dealer.sheet.unseen:
            return self._beat(section, victim, {"attacker"}, SOMETHING, Noun("attack"))
        attacker, weapon_name = None, ""
        if dealer:
            attacker, _ = nouns.creature(dealer.sheet, self.book.creatures)
            weapon_name = event.weapon
        weapon, kind = nouns.weapon(weapon_name, event.manner, self.book.weapons)
        in_melee = dealer is not None and event.manner == "melee"
        # `damage … by=` names the dealer's usual weapon, but a save of these kinds shows that the
        # damage came from something else.
        if in_melee and save in ("breath", "spells", "wands"):
            weapon = Noun("breath" if save == "breath" else "spell")
            kind = "spell"

        if not (attacker or weapon):
            tags = {"nobody"}
        elif save is not None and section == "miss":
            tags = {"save"}
        elif weapon:
            tags = {"weapon", kind}
        else:
            tags = {"attacker"}
        if in_melee and save is None and kind not in ("missile", "fire", "spell"):
            tags.add("melee")
        if attacker and not weapon:
            weapon = Noun("attack")
        return self._beat(section, victim, tags, attacker, weapon)

    def _beat(
        self,
        section: str,
        victim: Combatant,
        tags: set[str],
        attacker: Noun | None = None,
        weapon: Noun | None = None,
    ) -> Beat:
        noun, body_tags = nouns.creature(victim.sheet, self.book.creatures)
        if "rested" in tags:  # Phrases about the body tell of sweat and blood, not of rest.
            body_tags = set()
        elif victim.status in ("up", "fled") and not effects.helpless(victim):
            body_tags.add("active")
        feeling = _feeling(self.state, victim)
        if section == "miss" and victim.status == "up" and effects.helpless(victim):
            feeling = ""  # A sleeper who is missed has nothing to show.
        all_tags = frozenset(tags | body_tags)
        return Beat(
            section, feeling, all_tags, victim.name, victim.sheet.kind, noun, attacker, weapon
        )


def _rest_tag(rest: e.Rested) -> str:
    if rest.kind == "sleep":
        return "poor" if rest.quality else "night"
    return "days" if rest.kind == "downtime" else "short"


def _feeling(state: State, combatant: Combatant) -> str:
    """The section of the phrase book for how a combatant is now, or "" if it has fled."""
    if combatant.status == "up":
        return f"zone{told_zone(state, combatant)}"
    if combatant.down:
        return "down"
    return "dead" if combatant.status == "dead" else ""
