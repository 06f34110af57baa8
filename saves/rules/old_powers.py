"""Powers and conditions as version 1 wrote them, in a `powers.toml` or a log, as today's.

Each function takes the fields of one, and gives the fields that mean the same. What is malformed
may raise anything, or be left for the reader to name.
"""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins

from winded.engine.model.power import BREATH, ITEM, POISON, SITUATIONAL, TOUCH, UNSEEN, Power
from winded.engine.model.sheet import SAVES, hit_dice
from winded.engine.rules.hp_models.reserve_pool import SIZES
from winded.engine.rules.party import classes

Json = dict[str, Any]

_ONLY = {"living": ["living"], "undead": ["undead"], "persons": ["person"]}
# The tests that each field became, so that one given with `like` replaces what is inherited.
_BECAME = {
    "only": "living|undead|person", "spares": "not .*", "max_hd": r"level <= \d+",
    "min_hd": r"level >= \d+", "group_hd": "alone or .*", "nth_hit": "hits = .*",
    "natural": "(natural|margin) .*", "margin": "(natural|margin) .*", "one_in": r"1 in \d+",
    "under_half": r"hp \+ hp < max", "struck_by": "by .*",
    "hit_dice": ".* hit dice.*", "count": ".* targets", "shots": ".* shots.*",
}  # fmt: skip
# Version 1 had no tag for the powers that only the referee should use.
_SITUATIONAL = ("webs", "dance", "thunderbolt", "whirlwind")
_KEPT = ("name", "about", "uses", "levels", "caster_level", "on", "most", "slots", "healed_by")


def power(old: Json, like: Power | None = None) -> Json:
    """`like` is the entry that it starts from, which is of today's."""
    left = dict(old)
    new = {key: left.pop(key) for key in (*_KEPT, "like") if key in left}
    model = like or Power()
    replaced = "|".join(_BECAME[key] for key in old if key in _BECAME)
    new["if"] = [*(t for t in model.tests if not re.fullmatch(replaced, t)), *_tests(left)]
    new["reach"] = [*(r for r in model.reach if not re.fullmatch(replaced, r)), *_reach(left)]

    changes = list(_changes(left))
    changed = {each["what"] for each in changes}
    inherited = [each for each in model.effects if each.what and each.what not in changed]
    own = [each for each in model.effects if not each.what]
    effects = list(map(effect, left.pop("effects"))) if "effects" in left else own
    new["effects"] = [*changes, *inherited, *effects]

    when = [left.pop("when")] if "when" in left else list(model.when)
    if changed - {"next save"} or "always" in model.when:
        when.append("always")
    if when[0] == "always":  # Its effects were never run.
        new["effects"] = [*changes, *inherited]
    new["when"] = list(dict.fromkeys(when))
    new["tags"] = _tags(left, str(old.get("name", "")), new.get("on"), to_builtins(effects))
    return new | left


def _tests(old: Json) -> Iterator[str]:
    if only := old.pop("only", ""):
        yield from _ONLY.get(only, [only])
    for word in old.pop("spares", ()):
        yield f"not {word}" if word in SIZES or classes.is_known(word) else f"not called {word}"
    for key, test in (
        ("max_hd", "level <= {}"), ("min_hd", "level >= {}"), ("group_hd", "alone or level <= {}"),
        ("nth_hit", "hits = {}"), ("one_in", "1 in {}"), ("under_half", "hp + hp < max"),
    ):  # fmt: skip
        if value := old.pop(key, 0):
            yield test.format(value)
    least = {key: old.pop(key, 0) for key in ("natural", "margin")}
    if any(least.values()):
        yield " or ".join(f"{key} >= {value}" for key, value in least.items() if value)
    if kinds := old.pop("struck_by", ()):
        yield " or ".join(f"by {kind}" for kind in kinds)


def _reach(old: Json) -> Iterator[str]:
    budget, lone = old.pop("hit_dice", ""), old.pop("lone_hd", "")
    if budget == "level":
        yield "caster level hit dice"
    elif budget and lone:
        dice = hit_dice(lone)
        yield f"{budget} hit dice if not alone or level != {dice.count} or hd bonus != {dice.bonus}"
    elif budget:
        yield f"{budget} hit dice"
    if count := old.pop("count", ""):
        yield f"{count} targets"
    shots = old.pop("shots", ())
    for level in sorted(set(shots), reverse=True):
        yield f"{sum(each <= level for each in shots)} shots if caster level >= {level}"
    if shots:
        yield "0 shots"


def _by(what: str, points: int, *tests: str) -> Json:
    do = "gain" if points > 0 else "lose"
    return {"do": do, "what": what, "amount": str(abs(points)), "if": list(tests)}


def _to(what: str, value: object, **more: Any) -> Json:
    return {"do": "set", "what": what, "amount": str(value), **more}


def _changes(old: Json) -> Iterator[Json]:
    for key in ("ab", "initiative"):
        if points := old.pop(key, 0):
            yield _by(key, points)
    if points := old.pop("lone_save_mod", 0):
        yield _by("next save", points, "alone")
    for against, points in old.pop("save_bonus", {}).items():
        yield _by("save", points, against if against in SAVES else f"by {against}")
    if chance := old.pop("surprises", 0):
        yield _to("surprise", chance)
    for key, what in (("regenerates_after", "regen delay"), ("rises", "rises")):
        if value := old.pop(key, 0):
            yield _to(what, value)
    if old.pop("wary", False):
        yield _to("surprised", 1)
    if old.pop("heads", False):
        yield _to("attacks", "hit dice left", least="1")


def _tags(old: Json, name: str, on: str | None, effects: list[Json]) -> list[str]:
    """A breath and a poison were known by their names. Here they must also act as such."""
    kind = old.pop("kind", "")
    tags = [kind] if kind else []
    tags += [tag for tag in (ITEM, TOUCH, UNSEEN) if old.pop(tag, False)]
    is_harmful = any(each.get("save") or each.get("do") == "damage" for each in effects)
    if BREATH in name.casefold().split() and is_harmful and on not in ("self", "friends"):
        tags.append(BREATH)
    if POISON in (kind or name).casefold().split() and any(map(_kills, effects)):
        tags.append(POISON)
    if name in _SITUATIONAL:
        tags.append(SITUATIONAL)
    return list(dict.fromkeys(tags))


def _kills(effect: Json) -> bool:
    brings = effect.get("condition")
    return effect.get("do") == "die" or (isinstance(brings, dict) and bool(brings.get("fatal")))


def effect(old: Json) -> Json:
    new, tests = {**old}, []
    if only := new.pop("only", ""):
        tests += ["dead", "not undead"] if only == "dead" else [only]
    if caster := new.pop("caster", ""):
        tests.append(f"{caster} spell")
    if most := new.pop("max_hd", 0):
        tests.append(f"level <= {most}")
    if more := new.pop("lasts_per_level", 0):
        length, unit = (
            new["lasts"][:-1],
            {"r": "rounds", "t": "turns", "d": "days"}[new["lasts"][-1]],
        )
        new["lasts"] = f"{length} + caster level x{more} {unit}"
    if new.get("amount") == "hp":
        new["amount"] = "user hp"
    if "save_mod" in new:
        new["save_mod"] = str(new["save_mod"])
    if new.get("do") == "end" and new.get("instead"):
        tests.append("not down")  # The rest of it may save a life.
    if isinstance(new.get("condition"), dict):
        new["condition"] = condition(new["condition"])
    return new | {"if": tests} if tests else new


def condition(old: Json) -> Json:
    new, always, rules, about = dict(old), [], [], []
    for key, tests in (("least_ac", []), ("least_missile_ac", ["ranged"])):
        if least := new.pop(key, 0):
            always.append(_to("ac", least, least="ac", **{"if": tests}))
    if dice := new.pop("extra_dmg", ""):
        always += [{"do": "gain", "what": "dmg", "amount": dice}, {"do": "gain", "what": "magic"}]
        about.append(f"+{dice} damage")
    if new.pop("hasted", False):
        always.append({"do": "gain", "what": "attacks", "amount": "attacks"})
        about.append("attacks twice")
    if new.pop("doubles", False):
        always.append(_to("multiplier", 2))
        about.append("does double damage")
    if wards := " or ".join(f"by {kind}" for kind in new.pop("wards", ())):
        always.append(_by("save", 2, wards))
        softens = {"do": "lose", "what": "damage", "amount": "least", "least": "least"}
        rules.append({"when": ["blow"], "if": [wards], "effects": [softens]})
    if new.pop("until_it_acts", False):
        rules.append({"when": ["acts"], "effects": [{"do": "end"}]})
    if always:
        rules.append({"when": ["always"], "effects": always})
    cannot = [it for key, it in (("silenced", "cast"), ("no_cure", "be cured")) if new.pop(key, 0)]
    added = {"rules": rules, "cannot": cannot, "about": ", ".join(about)}
    return {key: value for key, value in added.items() if value} | new
