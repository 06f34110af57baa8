"""The table's options, and which model and zero rule a combatant comes under."""

from msgspec import Struct

from winded.engine.model.sheet import Sheet
from winded.engine.model.state import Combatant, State
from winded.engine.rules.at_zero import ZERO_RULES
from winded.engine.rules.at_zero.rule import ZeroRule
from winded.engine.rules.hp_models import MODELS
from winded.engine.rules.hp_models.model import Model


class Option(Struct, frozen=True):
    choices: tuple[str, ...]  # the book's default first
    about: str


OPTIONS = {
    "zero": Option(tuple(ZERO_RULES), "what happens to a PC at 0 hit points"),
    "monsters": Option(("book", "full"), "whether extras use book hit points or the model"),
    "initiative": Option(("side", "individual"), "who rolls it, from the next fight on"),
    "dice": Option(("auto", "pcs", "ask"), "the app asks for no rolls, the PCs', or all"),
    "first": Option(("max", "roll", "reroll-ones"), "reserve-dice: a PC's one hit die"),
    "refresh": Option(("all", "one", "none"), "reserve-dice: reserves back after a night"),
    "cure": Option(("book", "hd"), "a cure is 1d6+1, or 1d6 + the recipient's hit dice"),
    "avoid": Option(("auto", "ask"), "reserve-pool: how much damage to avoid"),
    "crit": Option(("20", "off"), "wounds: a natural 20 is a critical hit"),
    "hidden": Option(("all", "foes"), "whose numbers the players cannot see"),
    "danger": Option(("average", "max", "off"), "when a foe's next round means zone 4"),
    "narration": Option(("on", "off"), "lines to read aloud"),
    "wander": Option(("off", "N"), "a wandering-monster check every N turns"),
    "breather": Option(("off", "on"), "a reminder to rest each sixth turn"),
}


def option(state: State, name: str, model: str = "") -> str:
    """As the table set it, or else the default of this model, or of the table's."""
    default = MODELS[model or state.model].defaults.get(name)
    return state.options.get(name) or default or OPTIONS[name].choices[0]


def model_for(state: State, sheet: Sheet) -> str:
    """The model that it should be under, which `Combatant.model` then records."""
    by_the_book = sheet.kind == "extra" and option(state, "monsters") == "book"
    return sheet.rules or ("classic" if by_the_book else state.model)


def model_of(combatant: Combatant) -> Model:
    return MODELS[combatant.model]


def zero_name(state: State, combatant: Combatant) -> str:
    sheet = combatant.sheet
    return sheet.zero or (option(state, "zero", combatant.model) if sheet.kind == "pc" else "dead")


def zero_of(state: State, combatant: Combatant) -> ZeroRule:
    return ZERO_RULES[zero_name(state, combatant)]


def in_force(state: State) -> list[tuple[str, str]]:
    """The model and each option as it would be typed, with what it means."""
    rows = [(f"{name}={option(state, name)}", each.about) for name, each in OPTIONS.items()]
    return [(state.model, MODELS[state.model].idea), *rows]
