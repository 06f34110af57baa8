"""From the tables of a TOML file to checked structs. A mistake is named by its entry and word."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from functools import cache
from itertools import combinations
from typing import Any, TypeVar, get_args

import msgspec
from msgspec.structs import FieldInfo, replace

from winded.engine import limits
from winded.engine.model.power import Condition, Deed, Effect, Power, Row, Table, Whom
from winded.engine.model.sheet import ABILITIES, SAVES
from winded.engine.record import Record
from winded.engine.refusal import Refusal
from winded.engine.rules.powers import standing, syntax, vocabulary
from winded.engine.rules.powers.vocabulary import Vocabulary, require
from winded.engine.wording import listed, nearest, quoted

Fields = Mapping[str, Any]
AnyRecord = TypeVar("AnyRecord", bound=Record)

_SET_IN_PLAY = ("unit", "ends", "held_by", "caster_level")  # of a condition
_CHOICES = {"do": get_args(Deed), "for": get_args(Whom), "as": ("unconscious", "dying")}
_NEEDS = {
    "say": "say", "condition": "condition", "injure": "condition", "roll": "table",
    "gain": "what", "lose": "what", "set": "what",
}  # fmt: skip
# The fields that mean nothing except with these values of `do`.
_ONLY_FOR = {
    "amount": ("damage", "cure", "drain", "wake", "gain", "lose", "set", "roll", "condition"),
    "lasts": ("condition", "timer", "fall", "injure", "roll"),
    "what": ("gain", "lose", "set"), "least": ("gain", "lose", "set"),
    "condition": ("condition", "injure"), "injury": ("injure",),
    "stacks": ("condition",), "holds": ("condition",), "ends": ("end",),
    "table": ("roll",), "as": ("fall",), "half": ("damage",),
}  # fmt: skip
_NAME_A_CONDITION = ("condition", "injury")
_NAME_A_KIND = ("kind", "tags", "immune", "resists")
_MAY_HAVE_DICE = ("dmg", "rises")  # of the numbers that are always changed
_HAVE_A_TOP = ("hp", "fp", "reserves", "helmet")
_ROW = re.compile(r"(-?\d{1,6})(?: ?([-–] ?-?\d{1,6}|\+|or more|or less))?", re.ASCII)


@contextmanager
def within(place: str) -> Iterator[None]:
    """Put the place before any refusal."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from None


def table_of(value: Any, what: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Refusal(f"{what} is a table of fields, between {{ and }} or under a [heading].")
    return dict(value)


def list_of(value: Any) -> list[Any]:
    """One thing is a list of one."""
    return list(value) if isinstance(value, list | tuple) else [value]


@cache  # Finding them takes longer than all the rest of reading a file.
def _fields_of(kind: type[Record]) -> dict[str, FieldInfo]:
    """By their names in a file."""
    return {each.encode_name: each for each in msgspec.structs.fields(kind)}


def build(kind: type[AnyRecord], fields: Fields, start: AnyRecord | None = None) -> AnyRecord:
    """The struct, or `start` with these fields changed. A number may stand for an amount."""
    known = _fields_of(kind)
    values = {}
    for key, value in fields.items():
        require(key, known, "field")
        field = known[key]
        if isinstance(field.default, tuple):
            value = list_of(value)
        elif field.type is str and type(value) is int:
            value = str(value)
        with within(key):
            if key in _CHOICES and isinstance(value, str):
                require(value, _CHOICES[key], "choice")
            try:
                values[field.name] = msgspec.convert(value, field.type)
            except msgspec.ValidationError as error:
                raise Refusal(f"{str(error).replace('$', key)}.") from None
    for key, field in known.items():
        if field.required and key not in fields and start is None:
            raise Refusal(f"It needs its {key}.")
    return replace(start, **values) if start else kind(**values)


class Reader:
    """Reads the rules of one file, whose tables, tracks and conditions they may name."""

    def __init__(self, document: Fields, known: Mapping[str, Condition], strict: bool) -> None:
        """`known` are the usual conditions. If `strict`, a name very like one of them is a slip."""
        self.tables = table_of(document.get("table", {}), "[table]")
        self.own_conditions = table_of(document.get("condition", {}), "[condition]")
        self.known, self.strict = known, strict
        tracks = table_of(document.get("track", {}), "[track]")
        self._have_a_top = [*_HAVE_A_TOP]
        self._have_a_top += (name for name in tracks if "max" in table_of(tracks[name], "A track"))
        self.conditions = [*self.own_conditions, *known]
        self.vocabulary = Vocabulary(tracks, self.conditions)
        self._begin(document)

    def for_entry(self, fields: Fields) -> "Reader":
        """For one entry of a book, whose names are not those of the others."""
        reader = copy(self)
        reader._begin(fields)
        return reader

    def _begin(self, fields: Fields) -> None:
        self.conditions = [*self.conditions, *_names_in(fields, _NAME_A_CONDITION)]
        names = [*self.vocabulary.words, *self.conditions, *_names_in(fields, _NAME_A_KIND)]
        self.vocabulary = Vocabulary(self.vocabulary.tracks, names)
        self.rolls: dict[str, None] = {}  # the names of its dice, in order
        self._open: list[str] = []  # the tables and conditions being read, outermost first
        self._effects_read = 0

    def rule(self, fields: Any, moments: Collection[str], start: Power | None = None) -> Power:
        fields = table_of(fields, "A rule")
        effects = fields.pop("effects", None)
        rule = build(Power, fields, start)
        with within("when"):
            for moment in rule.when:
                name = moment.removesuffix(" ends")
                if name == moment or name not in self.conditions:
                    endings = (f"{each} ends" for each in self.own_conditions)
                    require(moment, (*moments, *endings), "moment")
        self._check_tests(rule.tests, rule.when)
        with within("usually"):
            for text in rule.usually:
                self.vocabulary.check_certain(text, rule.when)
        with within("reach"):
            for reach in map(syntax.reach, rule.reach):
                self.vocabulary.check_terms(reach.count)
                self._check_tests(reach.tests, rule.when)
        self._check_question(rule)
        if self.strict:
            with within("about"):
                self.vocabulary.check_line(rule.about)
        return rule if effects is None else replace(rule, effects=self.effects(effects, rule.when))

    def _check_tests(self, tests: Collection[str], moments: Collection[str]) -> None:
        with within("if"):
            for text in tests:
                if standing.ALWAYS in moments and "hit" not in moments:
                    self.vocabulary.check_certain(text)
                else:
                    self.vocabulary.check_test(text, moments)

    def _check_question(self, rule: Power) -> None:
        if (rule.ask or rule.uses or "use" in rule.when) and not rule.name:
            raise Refusal("It needs a name, by which to answer it, count it or `use` it.")
        if rule.usually and not rule.ask:
            raise Refusal("usually is the answer to a question, so it needs its ask.")
        if rule.ask:
            with within("ask"):
                self.vocabulary.check_line(rule.ask)
            self.name_a_roll(rule.name)

    def name_a_roll(self, name: str) -> None:
        if not re.fullmatch(r"[^\W\d][\w -]*", name):
            raise Refusal(f"{quoted(name)} is typed before =, so it holds only letters and digits.")
        self.rolls[syntax.roll_name(name)] = None

    def effects(self, listed_effects: Any, moments: Collection[str]) -> tuple[Effect, ...]:
        found = []
        for place, fields in enumerate(list_of(listed_effects), 1):
            self._effects_read += 1
            limits.within(
                self._effects_read, limits.EFFECTS, "effects, with each table written out"
            )
            with within(f"effect {place}"):
                found.append(
                    fields if isinstance(fields, Effect) else self._effect(fields, moments)
                )
        return tuple(found)

    def _effect(self, fields: Any, moments: Collection[str]) -> Effect:
        fields = table_of(fields, "An effect")
        given = list(fields)
        table, condition = fields.pop("table", None), fields.pop("condition", None)
        condition = fields.pop("injury", condition)
        for key in fields:
            require(key, [*_fields_of(Effect), "injury"], "field")
        if "do" not in fields and "say" not in fields:
            raise Refusal('It needs its do, as in { do = "fall" }.')
        effect = build(Effect, fields)
        for key in given if self.strict else ():
            if effect.do not in _ONLY_FOR.get(key, (effect.do,)):
                deeds = listed(map(quoted, _ONLY_FOR[key]), "or", most=10)
                raise Refusal(f"{key} is only for an effect that does {deeds}.")
        if condition is not None:
            effect = replace(effect, condition=self.condition(condition))
        if table is not None:
            effect = replace(effect, table=self.table(str(table), moments))
        needed = _NEEDS.get(effect.do)
        if not self._open:  # Inside a table or a condition, these may come from there.
            needed = {"damage": "amount", "end": "ends"}.get(effect.do, needed)
        elif effect.do == "condition" and any(each.startswith("condition") for each in self._open):
            needed = None  # It gives that condition again.
        if needed and not getattr(effect, needed):
            field = "injury" if effect.do == "injure" else needed
            raise Refusal(f"An effect that does {quoted(effect.do)} needs its {field}.")
        self._check_words(effect, moments)
        return effect

    def _check_words(self, effect: Effect, moments: Collection[str]) -> None:
        words = self.vocabulary
        self._check_tests(effect.tests, moments)
        for key in ("amount", "least", "save_mod"):
            text = getattr(effect, key)
            if text and not (text == syntax.ALL and key == "amount" and effect.what):
                with within(key):
                    words.check_terms(syntax.terms(text), moments)
        if effect.lasts:
            with within("lasts"):
                words.check_terms(syntax.time(effect.lasts).length, moments)
        if effect.save:
            require(effect.save, (*SAVES, *ABILITIES, *words.tracks), "save against")
        if effect.what:
            only_at = vocabulary.CHANGED_ONLY_AT
            with within("what"):
                require(effect.what, (*vocabulary.CHANGEABLE, *words.tracks, *only_at), "number")
                if moments and not any(at in moments for at in only_at.get(effect.what, moments)):
                    when = listed(map(quoted, only_at[effect.what]), "or")
                    raise Refusal(f"{quoted(effect.what)} can be changed only when {when}.")
        is_filled = effect.amount == syntax.ALL and effect.do != "lose"
        if is_filled and effect.what not in self._have_a_top:
            raise Refusal(f"{quoted(effect.what)} has no maximum, so give an amount, and not all.")
        is_fixed = effect.what in standing.NUMBERS and effect.what not in _MAY_HAVE_DICE
        if is_fixed and effect.amount not in ("", syntax.ALL):
            words.check_fixed(syntax.terms(effect.amount), f"A change to {effect.what}")
        if set(moments) == {standing.ALWAYS} and effect.what not in standing.NUMBERS:
            raise Refusal(
                f"What always holds can only change {listed(standing.NUMBERS, 'or', 20)}."
            )
        for name in effect.ends if self.strict else ():
            self._refuse_a_slip(name, self.vocabulary.words)
        if effect.roll:
            self.name_a_roll(effect.roll)
        if not 0 <= effect.one_in <= limits.SIDES:
            raise Refusal(f"one_in is from 1 to {limits.SIDES:,}.")
        with within("say"):
            words.check_line(effect.say)

    @contextmanager
    def _opening(self, place: str) -> Iterator[None]:
        if place in self._open:
            circle = " to ".join((*self._open[self._open.index(place) :], place))
            raise Refusal(f"This goes round for ever, from {circle}.")
        limits.within(len(self._open) + 1, limits.NESTING, "tables within tables")
        self._open.append(place)
        try:
            with within(place):
                yield
        finally:
            self._open.pop()

    def table(self, name: str, moments: Collection[str]) -> Table:
        require(name, self.tables, "table", f" Give it under [table.{name}].")
        with self._opening(f"table {quoted(name)}"):
            fields = table_of(self.tables[name], "It")
            roll = str(fields.pop("roll", ""))
            if roll:
                with within("roll"):
                    self.vocabulary.check_terms(syntax.terms(roll), moments)
                self.name_a_roll(name)
            elif list(fields) != ["any"]:
                raise Refusal("It needs its roll, or else just one row, called any.")
            rows = {}
            for key, effects in fields.items():
                with within(f"row {quoted(key)}"):
                    rows[key] = Row(self.effects(effects, moments), *_bounds(key))
            for (key, row), (other_key, other) in combinations(rows.items(), 2):
                if "any" not in (key, other_key) and _overlap(row, other):
                    raise Refusal(f"Rows {key} and {other_key} overlap.")
            return Table(name, roll, tuple(rows.values()))

    def condition(self, given: Any) -> Condition:
        """A name, or fields with one. A name that is usual or the file's brings its effects."""
        fields = {"name": given} if isinstance(given, str) else table_of(given, "A condition")
        name = str(fields.get("name", "")).casefold()
        if not name or len(name) > limits.NAME:
            raise Refusal(f"A condition has a name, of up to {limits.NAME} characters.")
        if self.strict and len(fields) == 1:
            self._refuse_a_slip(name, [*self.known, *self.own_conditions])
        with self._opening(f"condition {quoted(name)}"):
            fields = table_of(self.own_conditions.get(name, {}), "It") | fields
            if any(key in fields for key in _SET_IN_PLAY):
                raise Refusal("A condition's time is the effect's `lasts`.")
            rules = fields.pop("rules", None)
            condition = build(Condition, fields, self.known.get(name))
            if condition.each_round:
                self.vocabulary.check_terms(syntax.terms(condition.each_round))
            if condition.keeps_off:
                self.vocabulary.check_certain(condition.keeps_off)
            if rules is None:
                return condition
            read = (self.rule(each, vocabulary.MOMENTS) for each in list_of(rules))
            return replace(condition, rules=tuple(read))

    def _refuse_a_slip(self, name: str, known: Collection[str]) -> None:
        if name not in known and (near := nearest(name, known, cutoff=0.8)):
            raise Refusal(
                f"There is no condition {quoted(name)}. Did you mean {near[0]}?"
                " If it is a new one, give it under [condition]."
            )


def _names_in(value: Any, keys: Collection[str]) -> Iterator[str]:
    """The names that a file brings in by using them under these keys."""
    if isinstance(value, dict):
        for key, each in value.items():
            if key in keys:
                named = each.get("name") if isinstance(each, dict) else each
                yield from (name.casefold() for name in list_of(named) if isinstance(name, str))
            yield from _names_in(each, keys)
    elif isinstance(value, list):
        for each in value:
            yield from _names_in(each, keys)


def _bounds(key: str) -> tuple[int | None, int | None]:
    if key == "any":
        return None, None
    found = _ROW.fullmatch(key)
    if found is None:
        raise Refusal('A row is a number or a range: 3, 4-6, "12+" or "0 or less".')
    first, rest = int(found[1]), found[2]
    if rest in ("+", "or more"):
        return first, None
    if rest == "or less":
        return None, first
    last = int(rest[1:]) if rest else first
    if last < first:
        raise Refusal("The lower number comes first.")
    return first, last


def _overlap(one: Row, other: Row) -> bool:
    ends = [(row, end) for row, its in ((one, other), (other, one)) for end in (its.low, its.high)]
    return any(end is not None and row.covers(end) for row, end in ends)
