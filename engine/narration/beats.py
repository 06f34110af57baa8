"""What the players saw of an action. No secret gets past this file: a beat has room for none."""

from collections.abc import Sequence

from msgspec import Struct

from winded.engine.model import events as e
from winded.engine.model.evolve import draft, evolve
from winded.engine.model.sheet import PARTY, Id, Kind
from winded.engine.model.state import Combatant, State
from winded.engine.narration import nouns
from winded.engine.narration.grammar import SOMETHING, Noun
from winded.engine.narration.phrase_book import Book
from winded.engine.rules.lookups import effects
from winded.engine.rules.options import option
from winded.engine.rules.zones import told_zone

_TOLD = (e.Struck, e.Healed, e.Aided, e.Channelled, e.Fell, e.Woke, e.Rested)


class Beat(Struct, frozen=True):
    """One thing to tell: a phrase from `section`, if any, then one from `feeling`, if any."""

    section: str
    feeling: str = ""
    tags: frozenset[str] = frozenset()
    about: str = ""  # the victim's name
    kind: Kind = "extra"
    victim: Noun = SOMETHING
    attacker: Noun | None = None
    weapon: Noun | None = None


def beats(before: State, events: Sequence[e.Event], book: Book) -> list[Beat]:
    if not any(isinstance(event, _TOLD) for event in events):
        return []
    witness = _Witness(before, book)
    for event in events:
        witness.watch(event)
    return witness.beats() if option(witness.state, "narration") == "on" else []


class _Witness:
    """Follows the events, to know how each victim stood just before its blow and just after."""

    def __init__(self, before: State, book: Book) -> None:
        self.before, self.state, self.book = before, draft(before), book
        self.blows: list[Beat] = []
        self.hit: dict[Id, Combatant] = {}  # as it was before the blow now landing
        self.saves: dict[str | None, str] = {}  # what it saved against, for that blow
        self.told: dict[Id, Combatant] = {}  # as it was after its last blow
        self.tended: dict[Id, bool] = {}  # whether by magic
        self.rest: e.Rested | None = None

    def watch(self, event: e.Event) -> None:
        match event:
            case e.Damaged():
                self.hit[event.who] = self.state.combatants[event.who]
            # A save after the damage is the one against death, which a secret sets off.
            case e.Rolled(name="save") if event.who not in self.hit:
                self.saves[event.who] = event.label
            case e.Healed():
                self.tended[event.who] = event.magical
            case e.Aided():
                self.tended.setdefault(event.who, False)
            case e.Channelled():
                self.tended[event.to] = True
            case e.Rested():
                self.rest = event
        self.state = evolve(self.state, event)
        if isinstance(event, e.Struck):
            combatant = self.told[event.who] = self.state.combatants[event.who]
            was, save = self.hit.pop(combatant.id, combatant), self.saves.pop(combatant.id, None)
            if not combatant.sheet.unseen:
                self.blows.append(self._blow(event, was, combatant, save))

    def beats(self) -> list[Beat]:
        seen = [
            combatant for combatant in self.state.combatants.values() if not combatant.sheet.unseen
        ]
        found = list(self.blows)
        changes = [beat for combatant in seen if (beat := self._change(combatant))]
        awake = any(
            combatant.sheet.side == PARTY and combatant.status == "up" for combatant in seen
        )
        # No rest is a quiet one in which somebody dies.
        if self.rest and awake and not any(beat.feeling == "dead" for beat in changes):
            night = "poor" if self.rest.quality else "night"
            tag = {"sleep": night, "downtime": "days"}.get(self.rest.kind, "short")
            found.append(Beat("rest", tags=frozenset({tag})))
        return found + changes

    def _change(self, combatant: Combatant) -> Beat | None:
        """What came over it apart from blows, judged by how it began and ended alone."""
        was = self.told.get(combatant.id) or self.before.combatants.get(combatant.id)
        if was is None or was.sheet.unseen:
            return None
        if combatant.status == "up" and (was.down or was.status == "dead"):
            return self._beat("waking", combatant, set())
        if combatant.status != was.status and (
            combatant.status == "dead" or (combatant.down and not was.down)
        ):
            return self._beat("", combatant, set())
        if self.rest:
            # Rest heals only the hurt, so its healing would give away a scratch within a zone.
            if combatant.sheet.kind == "pc" and _feeling(self.state, combatant) != _feeling(
                self.before, was
            ):
                return self._beat("", combatant, {"rested"})
        elif combatant.id in self.tended:
            how = "magic" if self.tended[combatant.id] else "plain"
            return self._beat(
                "healing", combatant, {how, "senseless" if combatant.down else "awake"}
            )
        return None

    def _blow(
        self, event: e.Struck, was: Combatant, combatant: Combatant, save: str | None
    ) -> Beat:
        section: str = event.blow
        felled = combatant.down or combatant.status == "dead"
        if felled and section != "miss":
            section = "defenceless" if was.down or effects.helpless(was) else "felling"
        by = self.state.combatants.get(event.by or "") if event.by != combatant.id else None
        if by and by.sheet.unseen:
            return self._beat(section, combatant, {"attacker"}, SOMETHING, Noun("attack"))
        attacker = nouns.creature(by.sheet, self.book.creatures)[0] if by else None
        weapon, kind = nouns.weapon(event.weapon if by else "", event.manner, self.book.weapons)
        # `damage … by=` names the dealer's usual weapon, but these saves are against no bite.
        if by and event.manner == "melee" and save in ("breath", "spells", "wands"):
            weapon, kind = Noun("breath" if save == "breath" else "spell"), "spell"
        if not (attacker or weapon):
            tags = {"nobody"}
        elif save is not None and section == "miss":
            tags = {"save"}
        elif weapon:
            tags = {"weapon", kind}
        else:
            tags = {"attacker"}
        if event.manner == "melee" and save is None and kind not in ("missile", "fire", "spell"):
            tags |= {"melee"} if by else set()
        return self._beat(
            section, combatant, tags, attacker, weapon or (attacker and Noun("attack"))
        )

    def _beat(
        self,
        section: str,
        combatant: Combatant,
        tags: set[str],
        attacker: Noun | None = None,
        weapon: Noun | None = None,
    ) -> Beat:
        victim, body = nouns.creature(combatant.sheet, self.book.creatures)
        if "rested" in tags:  # Nobody is still sweating after a night's sleep.
            body = set()
        elif combatant.status in ("up", "fled") and not effects.helpless(combatant):
            body.add("active")
        feeling, tagged = _feeling(self.state, combatant), frozenset(tags | body)
        if section == "miss" and combatant.status == "up" and effects.helpless(combatant):
            feeling = ""  # A sleeper who is missed has nothing to show.
        return Beat(
            section, feeling, tagged, combatant.name, combatant.sheet.kind, victim, attacker, weapon
        )


def _feeling(state: State, combatant: Combatant) -> str:
    if combatant.status == "up":
        return f"zone{told_zone(state, combatant)}"
    return "down" if combatant.down else "dead" if combatant.status == "dead" else ""
