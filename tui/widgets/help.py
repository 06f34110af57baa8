"""Help: the keys, the table's rules and the verbs, from the tables that define them."""

from winded.engine.language.verbs import GROUPS, ROLLS, STAT_FLAGS, STATS
from winded.engine.model.state import State
from winded.engine.rules import options
from winded.engine.rules.hp_models.reserve_pool import SIZES
from winded.tui.input.key_table import Key
from winded.tui.widgets.text import Line, wrap

_TERM_WIDTH = 11
_OPTION_WIDTH = 21


def _section(title: str, rows: list[tuple[str, str]], column: int, width: int) -> list[Line]:
    """A title, then terms in a column of that width with their meanings beside them."""
    lines = [[(f" {title}", "title")]]
    for term, meaning in rows:
        lines += wrap([(f"  {term:<{column}} ", "key"), (meaning, "")], width, column + 3)
    return [*lines, []]


def key_lines(groups: dict[str, tuple[Key, ...]], width: int) -> list[Line]:
    lines: list[Line] = []
    for title, keys in groups.items():
        lines += _section(title, [(key.label, key.does) for key in keys], _TERM_WIDTH, width)
    return lines


def legend(width: int) -> list[Line]:
    marks = [
        ("› ●", "selected; picked with Space"),
        ("▶ ✓", "may act now; has acted"),
        ("z1 … z4", "its zone, from fresh to nearly done"),
        ("z3→4", "told as zone 4, since its foe's next round could finish it"),
        ("4 [15]^", "armour class, descending and ascending; ^ is a helmet"),
        ("◆◆◇", "reserve dice; a second bar is the reserve pool"),
        ("▆▆▃▃▁", "fatigue points (tall) inside wound points"),
        ("»", "in the Log, the newest line to read aloud"),
    ]
    return _section("On the screen", marks, _TERM_WIDTH, width)


def rule_lines(state: State, width: int) -> list[Line]:
    title = "This table's rules (`rules option=value` changes one)"
    return _section(title, options.in_force(state), _OPTION_WIDTH, width)


def verb_lines(width: int) -> list[Line]:
    lines: list[Line] = []
    for title, verbs in GROUPS.items():
        lines.append([(f" {title}", "title")])
        for verb in verbs:
            lines += wrap([(f"  {verb.usage}", "key"), (f"  {verb.about}", "")], width, 6)
            lines += wrap([(f"      :{verb.example}", "dim")], width, 8)
        lines.append([])
    terms = [
        ("WHO", "a name, its start, gob2, a tag, party, foes, gob*, or several with commas"),
        ("AMOUNT", "7, d6, 2d4+1, 4d6kh3, d%, 2d6x10"),
        ("stats", " ".join((*(f"{key}=" for key in STATS), *STAT_FLAGS))),
        ("force", "on any verb, overrides a rule's refusal"),
    ]
    rolls = [(f"{name}=", about) for name, about in ROLLS.items()]
    sizes = [
        (name, f"×{size.factor}: span {size.span}, weight {size.weight}")
        for name, size in SIZES.items()
    ]
    return [
        *lines,
        *_section("Words", terms, _TERM_WIDTH, width),
        *_section("Real dice: give what they showed, before modifiers", rolls, _TERM_WIDTH, width),
        *_section("Sizes, which multiply hit points under reserve-pool", sizes, _TERM_WIDTH, width),
    ]
