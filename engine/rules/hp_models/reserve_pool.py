"""`reserve-pool`: hit points are the body, and a pool of points fuels the rest (P1–P12)."""

from types import MappingProxyType

from msgspec import Struct

from winded.engine.model.sheet import Sheet
from winded.engine.model.state import Combatant, State
from winded.engine.refusal import Refusal
from winded.engine.rules.hp_models.model import Gauge, Harm, Model, Spend
from winded.engine.rules.lookups import classes
from winded.engine.rules.play import Play, not_up
from winded.engine.rules.steps import points
from winded.engine.rules.steps.payment import AVOIDING, pay, purse


class Size(Struct, frozen=True):
    times: int
    over: int
    span: str
    weight: str

    @property
    def factor(self) -> str:
        return f"{self.times}/{self.over}".removesuffix("/1")


SIZES = {
    "fine": Size(1, 12, "up to 6 in", "⅛ lb"),
    "diminutive": Size(1, 8, "up to 1 ft", "2 lb"),
    "tiny": Size(1, 4, "up to 3 ft", "8 lb"),
    "small": Size(1, 2, "up to 4½ ft", "60 lb"),
    "medium": Size(1, 1, "up to 8 ft", "500 lb"),
    "large": Size(2, 1, "up to 16 ft", "2 tons"),
    "huge": Size(4, 1, "up to 32 ft", "16 tons"),
    "gargantuan": Size(8, 1, "up to 64 ft", "125 tons"),
    "colossal": Size(12, 1, "more", "more"),
}
_RATES = {"fighter": 5, "dwarf": 5, "halfling": 5, "mage": 2, "cleric": 3, "thief": 3, "elf": 3}
_MONSTER_RATE = 5


class ReservePool(Model):
    idea = "hit points are the body; a pool of points fuels the rest"
    defaults = MappingProxyType({"zero": "bleed", "monsters": "full"})
    currency = "reserves"
    book_hit_points = False
    pays_for_spells = True
    spends = (
        Spend(
            "boost",
            ("attack", "save", "check", "skill", "withdraw", "damage", "hazard"),
            "1d6 on the roll",
            price=3,
        ),
        Spend("dmgboost", ("attack", "damage"), "1d6 more damage", price=3),
        Spend("avoid", ("damage", "hazard", "attack"), "1 damage avoided"),
    )

    def roll_hit_points(self, play: Play, combatant: Combatant) -> tuple[int, ...]:
        return combatant.hp_dice

    def maximum(self, state: State, sheet: Sheet, rolled: tuple[int, ...]) -> tuple[int, str]:
        if sheet.incorporeal:
            body, what = sheet.score("wis"), "Wis"
        elif sheet.substance is not None:
            body, what = 2 * sheet.substance, "twice its substance,"
        else:
            body, what = sheet.score("con"), "Con"
        size = SIZES[sheet.size]
        why = f"{what} {body} × {size.factor} ({sheet.size})"
        return max(1, body * size.times // size.over), why

    def reserves(self, sheet: Sheet) -> tuple[int | None, str]:
        by_level = sheet.level is not None
        usual = _RATES[classes.class_of(sheet)] if by_level else _MONSTER_RATE
        rate = usual if sheet.rate is None else sheet.rate
        return rate * classes.level_of(sheet), f"{rate} a {'level' if by_level else 'hit die'}"

    def measure(self, combatant: Combatant) -> tuple[int, int]:
        return combatant.hp + (combatant.reserves or 0), combatant.max_hp + (
            combatant.max_reserves or 0
        )

    def gauge(self, combatant: Combatant) -> Gauge:
        return Gauge(
            combatant.hp,
            combatant.max_hp,
            pool=(combatant.reserves or 0, combatant.max_reserves or 0),
        )

    def absorb(self, play: Play, combatant: Combatant, harm: Harm) -> tuple[int, int]:
        most = min(harm.total, purse(combatant)) if combatant.status == "up" else 0
        avoided = most
        if "avoid" in play.command.values:
            wanted = play.command.number("avoid")
            if wanted and (why := not_up(combatant)):
                raise Refusal(f"{combatant.name} {why}, and only those who are up can spend.")
            if wanted > most:
                play.forbid(
                    f"{combatant.name} has {purse(combatant)} reserves against {harm.total} damage:"
                    f" avoid={most} at most."
                )
            avoided = min(wanted, most)
        elif most and play.state.options.get("avoid") == "ask":
            avoided = play.cup.choose("avoid", combatant.id, most)
        pay(play, combatant.id, avoided, AVOIDING)
        return harm.total - avoided, 0

    def spell_cost(self, play: Play, combatant: Combatant, level: int) -> int:
        caster = combatant.sheet.kind != "pc" or classes.class_of(combatant.sheet) in (
            "mage",
            "cleric",
            "elf",
        )
        if not caster and play.command.values["level"] != "talent":
            play.forbid(
                f"Mages, clerics and elves cast; {combatant.name} can only have a `talent=`."
            )
        return max(0, 2 * level - 1)

    def day_of_rest(
        self, play: Play, combatant: Combatant, treated: bool
    ) -> tuple[int, int | None]:
        healed, carried = divmod(combatant.mending + combatant.max_hp * (10 if treated else 5), 100)
        return healed, carried if combatant.hp + healed < combatant.max_hp else 0

    def night(self, play: Play, combatant: Combatant, quality: str) -> None:
        full = combatant.max_reserves or 0
        points.refresh_reserves(
            play, combatant.id, {"": full, "poor": full // 2, "none": 0}[quality]
        )
