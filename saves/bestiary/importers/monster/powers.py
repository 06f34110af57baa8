"""A monster's powers: those that are printed, and those of the bestiary's monster of its name."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from winded.engine.language import parse, values
from winded.engine.language.verbs import STATS
from winded.engine.model.sheet import Attack
from winded.engine.refusal import Refusal
from winded.engine.rules.lookups import weapons
from winded.saves.bestiary.importers.block import StatBlock
from winded.saves.bestiary.importers.fields import TRAIT, PrintedBlock, in_quotes
from winded.saves.bestiary.importers.monster import riders
from winded.saves.bestiary.importers.monster.attack_pairing import Blow
from winded.saves.bestiary.importers.monster.traits import read_breath, read_traits

_LISTS = ("immune", "resists", "powers")  # These add to the namesake's, and the others replace it.
_POWER_KEYS = ("undead", "needs", "regen", "breath", *_LISTS)
_BODY_KEYS = ("size", "con", "wis", "substance", "incorporeal", "bloodless", "missile", "class")
_SPECIAL_LABELS = ("special", "sa", "sd")
_VENOMOUS = re.compile("sting|bite|fang")


def read_powers(
    block: StatBlock, printed: PrintedBlock, blows: list[Blow], known: parse.Bestiary
) -> None:
    namesake = _namesake(block.name, known) if not block.calling else {}
    special = [
        field.value.lower()
        for field in printed.fields
        if field.key == "note" or field.label.lower().partition(" ")[0] in _SPECIAL_LABELS
    ]
    prose = [*printed.rules, *printed.description]
    traits: dict[str, str] = {}  # by title; a monster's own comes before its family's
    for passage in prose:
        if title := TRAIT.match(passage):
            traits.setdefault(title[1].lower(), passage[title.end() :].lower())
    for item in re.split("[,;] ", "; ".join(special)):
        if 0 < len(item) < 40:  # In `Special: poison, immune to cold`, each is a title alone.
            traits.setdefault(item, "")
    passages = [*special, *(passage.lower() for passage in prose)]
    attacks = f"{printed.value('attacks')}, {printed.value('damage')}".lower()[:800]

    found = read_traits(
        [*passages, *traits, *attacks.split(",")], printed.value("ac").lower(), block.warnings
    )
    found["powers"] += [name for name in ("stench", "charm") if name in traits]
    if "breath" in namesake or "breath" not in namesake.get("powers", ""):
        for key, names in read_breath(attacks, traits, passages).items():
            found[key] = found.get(key, []) + names
    if weapon := _weapon(block, blows, attacks, traits, namesake):
        block.powers["weapon"] = weapon
    for key in _POWER_KEYS:
        if value := _joined(key, found.get(key, []), namesake.get(key, "")):
            block.powers[key] = value
    block.body = {key: namesake[key] for key in _BODY_KEYS if key in namesake}
    if "breath" in attacks and "breath" not in {
        *block.powers,
        *block.powers.get("powers", "").replace(",", " ").split(),
    }:
        block.warnings.append('Its breath is not understood. Give one, as in breath="fire 3d6".')


def _namesake(name: str, known: parse.Bestiary) -> Mapping[str, str]:
    """Also for `Troll (Young)`, `Troll, Young` and `Dragon, Mountain (Red Dragon)`."""
    name = name.replace("*", "")
    main, _, aside = name.rstrip(")").partition("(")
    family, _, member = main.partition(",")
    is_heading = family.strip().lower() in ("lycanthrope", "dinosaur")
    for each in dict.fromkeys((name, main.strip(), aside, member if is_heading else family)):
        if each.strip() and (entry := known(each.strip())):
            return entry
    return {}


def _joined(key: str, printed: list[str], namesakes: str) -> str:
    if key in _LISTS:
        return ",".join(
            riders.merged([*printed, *filter(None, values.words(namesakes).split(","))])
        )
    if key == "needs":
        return ",".join(dict.fromkeys(printed)) or namesakes
    if not printed or (key == "breath" and namesakes.startswith(printed[0])):
        return namesakes
    read = STATS[key].read if key in STATS else None
    try:
        return read(printed[0]) if read else printed[0]
    except Refusal:  # such as a breath of 0d0
        return namesakes


def _weapon(
    block: StatBlock,
    blows: list[Blow],
    attacks: str,
    traits: dict[str, str],
    namesake: Mapping[str, str],
) -> str:
    """Its round with the riders, then any other that its namesake has. "" if there are neither."""
    plain = block.attacks or block.instead.get("weapon")
    if not plain:
        return ""
    routine = weapons.read(plain)[0]
    its_own, *others = weapons.read(namesake["weapon"]) if "weapon" in namesake else ((),)
    printed = _printed_riders(block, blows, attacks, traits) if len(blows) == len(routine) else []
    with_riders = []
    for place, attack in enumerate(routine):
        lent = _lent_riders(attack, place, routine, its_own)
        names = riders.merged([*(printed[place] if printed else ()), *lent])
        with_riders.append(replace(attack, riders=tuple(names)))
    names_in_round = {attack.name for attack in routine}
    others = [weapon for weapon in others if weapon[0].name not in names_in_round]
    try:
        weapon = values.weapon(weapons.spelled_out((tuple(with_riders), *others)))
    except Refusal:  # The namesake's take it over the limit on attacks.
        return ""
    return "" if weapon == values.weapon(plain) else weapon


def _printed_riders(
    block: StatBlock, blows: list[Blow], attacks: str, traits: dict[str, str]
) -> list[list[str]]:
    """For each blow: those printed beside it, and those that the monster has on no one attack."""
    found = [riders.riders_in(blow.text) for blow in blows]
    placed = {name for names in found for name in names}
    loose = riders.riders_in(" ".join(re.findall(r"(?:,|\ball|\beach) \+[^,]*", attacks)))
    for name in dict.fromkeys([*loose, *riders.in_titles(list(traits))]):
        if len(riders.merged([*placed, name])) > len(placed):
            venomous = [blow for blow in blows if name == "poison" and _VENOMOUS.search(blow.name)]
            for blow, names in zip(blows, found, strict=True):
                if not venomous or blow.name == venomous[-1].name:
                    names.append(name)
    forms = {name: riders.as_described(name, traits) for names in found for name in names}
    for name, form in forms.items():
        if form is None:
            block.warnings.append(
                f"Its {in_quotes(name)} is not of a kind that runs. See its note."
            )
    described = [[form for name in names if (form := forms[name])] for names in found]
    has_two_paws = len(blows) > 1 and blows[0].name == blows[1].name
    if has_two_paws and re.search(r"\bhug\b", " ".join((attacks, *traits))):
        described[0].append("hug")
        described[1].append("hug")
    return described


def _lent_riders(
    attack: Attack, place: int, routine: weapons.Weapon, namesakes: weapons.Weapon
) -> tuple[str, ...]:
    """Those of the namesake's attack of that name, or else of its attack in that place."""
    for other in namesakes:
        if other.name and attack.name.startswith(other.name):
            return other.riders
    if len(namesakes) == len(routine):
        return namesakes[place].riders
    all_alike = len({other.riders for other in namesakes}) == 1
    return namesakes[0].riders if all_alike and attack.name == routine[0].name else ()
