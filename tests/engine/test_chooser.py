"""What a combatant chooses to do (O2)."""

import re
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest
from table import Table

from winded.engine import tactics
from winded.engine.language.parse import parse
from winded.engine.model import events as e
from winded.engine.model.command import Command
from winded.engine.odds.run import Run
from winded.engine.odds.sample import sample_run
from winded.engine.odds.trial import Trial, simulate
from winded.engine.rules import data
from winded.engine.rules.powers import house_rules, power_book
from winded.engine.tactics.chooser import choose
from winded.engine.tactics.habits import Habits
from winded.engine.tactics.typed import as_typed

ORCS = "add 3 Orc hd=1 hp=5 ml=12"
OGRE = "add Ogre hd=6 hp=30 ml=12"
WALL = "pc A fighter 1 hp=8 ac=2", "pc B fighter 1 hp=8 ac=2", "pc C fighter 1 hp=8 ac=2"
VETERANS = [line.replace("fighter 1", "fighter 5") for line in WALL]


def move(*lines, habits=None):
    """What Me does, as it would be typed."""
    state = Table(*lines).state
    (me,) = [who for who, each in state.combatants.items() if each.name == "Me"]
    habits = habits or Habits()
    command = choose(state, me, Random(1), habits)
    if command is None:
        return None
    text = as_typed(state, command)
    parsed = parse(state, text, None, lambda: habits.powers).command
    # A range is also kept as it was typed, under the name of its role.
    values = {key: value for key, value in parsed.values.items() if key not in parsed.who}
    assert (parsed.who, values) == (command.who, command.values)
    return text.replace('"', "")


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        # Weapons and ranks
        (['pc Me fighter weapon="sword, silver dagger"', "add Wight needs=silver"],
         "attack Me Wight with=silver dagger"),
        (["pc Me fighter weapon=sword", "add Wight needs=silver"], None),
        (["pc Me thief missile=bow", *WALL, OGRE], "attack Me Ogre ranged"),
        (["pc Me thief missile=bow", *WALL, OGRE, "damage A 8"], "attack Me Ogre"),
        (["pc Me thief", *WALL, OGRE], None),
        (['pc Me thief weapon="silver dagger"', *WALL, "add Wight needs=silver"],
         "attack Me Wight"),
        (["add Me", *WALL, "fight", "attack Me C hit=1"], "attack Me C"),
        (["add Me", *WALL, "fight", "attack Me C hit=1", "mark B,C paralysed"], "attack Me A"),
        (["pc Me fighter", OGRE, "mark Me charmed"], None),
        # Spells
        (["pc Me mage 1", ORCS], "cast Me sleep at=Orc1-3"),
        (["pc Me mage 1", "add Bones hd=1 hp=4 undead"], "cast Me magic missile at=Bones"),
        (['pc Me mage 1 spells="charm person"', "add Orc hd=2"], "cast Me charm person at=Orc"),
        (["pc Me mage 1", OGRE, "mark Me silenced"], "attack Me Ogre"),
        (["pc Me mage 9", *WALL, "add Rat hd=1 hp=1"], None),
        (["pc Me mage 1", "add Orc hd=2", "fight init=6,1", "declare Me magic missile"],
         "cast Me magic missile at=Orc"),
        (["pc Me mage 3 spells=web", "add 3 Ogre hd=4"], "cast Me web at=Ogre1-3"),
        (["pc Me mage 3 spells=web", "add 3 Troll hd=6"], "cast Me web at=Troll 1,Troll 2"),
        (["rules reserve-pool", "pc Me mage 9", *WALL, "add 4 Giant hd=8 hp=36"],
         "cast Me fireball at=Giant1-4"),
        (["pc Me mage 1", *WALL, OGRE, "fight", "mark Ogre webbed 4r"],
         "cast Me magic missile at=Ogre"),
        (["pc Me mage 3 spells=web", *WALL, OGRE, "fight", "mark Ogre held 4r"], None),
        (["pc Me mage 9", *WALL, "add Rat hp=1", "damage A 7"], "cast Me magic missile at=Rat"),
        (["add Me class=mage level=9", "pc A fighter 1 hp=1"], "cast Me magic missile at=A"),
        (["add Me hd=6 hp=30 breath=cold slots=3", "set Me hp=1", *WALL], "breathe Me A,B,C"),
        (["add Me hd=6 hp=1 breath=cold slots=3 spells=sleep", *WALL], "cast Me sleep at=A,B,C"),
        (["pc Me mage 9", *WALL, ORCS], "cast Me sleep at=Orc1-3"),
        # Clerics
        (["pc Me cleric 4 spells=bless", *VETERANS, OGRE], "cast Me bless at=A,B,C"),
        (["pc Me cleric 4 spells=bless", *VETERANS, OGRE, "fight", "attack Ogre A hit=1"],
         "cast Me bless at=B,C"),
        (["pc Me cleric 1", "add 2 Bones hd=1 undead"], "turn Me Bones 1,Bones 2"),
        (["pc Me cleric 1", "add Lich hd=9 undead"], "attack Me Lich"),
        (["pc Me cleric 2", *WALL, OGRE, "mark B paralysed"], "cast Me cure light wounds at=B"),
        (["rules zero=bleed", "pc Me cleric 2", *WALL, OGRE, "damage B 8"],
         "cast Me cure light wounds at=B"),
        (["pc Me cleric 2", *WALL, OGRE, "damage B 1"], None),
        (["rules zero=bleed", "pc Me thief", "pc D dwarf", *WALL, OGRE, "damage B 8"], "aid B"),
        # Powers and points
        (["add Me hd=6 hp=30 breath=fire", *WALL], "breathe Me A,B,C"),
        (["rules wounds", "pc Me fighter 5 hp=30 weapon=1d8", "add Orc hp=6"],
         "attack Me Orc fpdmg=2"),
        (["rules wounds", "pc Me fighter 5 hp=30 weapon=1d8", "set Me fp=15", "add Orc hp=6"],
         "attack Me Orc"),
        (["rules wounds", "pc Me fighter 5 hp=30 weapon=1d8", OGRE], "attack Me Ogre"),
    ],
)  # fmt: skip
def test_habits(lines, expected):
    assert move(*lines) == expected


def test_the_number_abreast_can_be_changed():
    assert move("pc Me thief", *WALL, OGRE, habits=Habits(abreast=4)) == "attack Me Ogre"


def test_whoever_has_hold_of_it_is_struck_first():
    lines = (
        "pc Me fighter hp=30",
        'add 2 Stirge hp=8 weapon="1 + attach"',
        "fight",
        "attack Me Stirge1 hit=1",
    )
    assert move(*lines, "attack Stirge2 Me hit=20") == "attack Me Stirge 2"


def test_the_party_gangs_up_on_one_who_has_spent_reserves():
    lines = "rules reserve-pool", "pc Me fighter", "add 3 Ogre hd=4 hp=20"
    assert move(*lines, "damage Ogre3 1") == "attack Me Ogre 3"


def test_a_caster_in_melee_keeps_half_of_its_pool():
    lines = (
        "rules reserve-pool",
        'pc Me cleric 9 spells="hold person"',
        WALL[0],
        "add 4 Ogre hd=4 nature=person",
    )
    assert move(*lines).startswith("cast")
    assert move(*lines, "set Me reserves=5").startswith("attack")


def test_a_named_foe_does_not_run_at_the_first_death():
    lines = "pc Bo fighter", "add Chief named hp=99 ml=2", "add 6 Orc hp=99 ml=12"
    table = Table(*lines, "fight", "damage Orc1 99")
    events = []
    Run(table.state, Random(1), events.extend).fight()
    assert any(isinstance(each, e.MoraleChecked) for each in events)
    assert not any(isinstance(each, e.Fell) and each.status == "fled" for each in events)


def test_a_troll_is_out_of_a_web_in_four_rounds():
    state = Table("pc Mira mage 3", "add Troll hd=6", "fight", "cast Mira web at=Troll").state
    (webbed,) = [one for each in state.combatants.values() for one in each.conditions]
    assert (webbed.unit, webbed.ends - state.rounds) == ("r", 4)


def test_no_magic_holds_for_the_party_alone():
    plain = Habits(magic=False)
    assert move("pc Me mage 1", OGRE, habits=plain) == "attack Me Ogre"
    assert move("add Me class=mage level=1", *WALL, habits=plain).startswith("cast Me sleep")


def test_a_users_own_spell_is_cast_where_it_is_the_best():
    book = dict(power_book.shipped())
    effects = [{"do": "damage", "amount": "4d6", "kind": "acid"}]
    spell = {"name": "etch", "levels": {"mage": 1}, "most": 1, "effects": effects}
    power_book.add_own(book, "spell", spell, power_book.reader_of({}))
    habits = Habits(book=book)
    assert move("pc Me mage 1", OGRE, habits=habits) == "cast Me etch at=Ogre"
    assert "magic missile" in move("pc Me mage 1", "add Ooze hd=5 hp=9 immune=acid", habits=habits)


def test_a_house_rule_is_used_when_it_helps():
    effects = [{"do": "gain", "what": "hp", "amount": "hit die"}]
    rule = {"name": "rally", "when": "use", "uses": 1, "effects": effects}
    house = house_rules.read("rally", {"version": 1, "rule": [rule]})
    adopt = Command("rules", values={"house": "rally"}, house=(house,))

    def uses(hp):
        table = Table("pc Me fighter 3 hp=20", f"set Me hp={hp}", "add Moth hp=9 weapon=0")
        events = []
        run = Run(table.state, Random(1), events.extend)
        run.do(adopt)
        run.fight()
        return [each.who for each in events if isinstance(each, e.Used)]

    assert (len(uses(18)), len(uses(3))) == (0, 1)


def test_no_spell_is_named_in_the_code():
    spells = [name for name, power in power_book.shipped().items() if power.levels]
    for file in Path(tactics.__file__).parent.glob("*.py"):
        quoted = re.findall(r'"([^"\n]+)"', file.read_text().casefold())
        assert not set(quoted) & set(spells), file.name


def test_the_usual_spells_are_all_in_the_book():
    for caster, names in data.load("usual-spells", dict[str, list[str]]).items():
        assert all(caster in power_book.shipped()[name].levels for name in names)


def test_spells_are_counted_and_stay_spent_over_several_fights():
    state = Table("pc Me mage 1 hp=200 ab=20", "add Orc hd=1 hp=9 ml=12").state
    events = []
    (tally,) = simulate(Trial(state, 1, 3, fights=3), range(3), events.extend).values()
    assert (tally.streaks[3], tally.mean_spells) == (3, 1)
    assert sum(isinstance(each, e.Cast) for each in events) == 3


def test_the_paralysed_are_cured_after_a_win():
    table = Table("pc Me cleric 2", "pc Bo fighter", "mark Bo paralysed 5t")
    run = Run(table.state, Random(1))
    run.rest()
    assert run.spells_cast == 1
    assert not any(each.conditions for each in run.state.combatants.values())


def test_reserves_go_on_a_failed_save():
    lines = "rules reserve-pool", "pc Bo fighter 9 saves=21", "add Me class=cleric level=4"
    events = []
    Run(Table(*lines, "fight init=1,6").state, Random(1), events.extend).fight()
    save = next(each for each in events if isinstance(each, e.Rolled) and each.name == "save")
    assert "boost" in dict(save.modifiers)


def test_a_sample_run_is_the_run_that_was_counted():
    trial = Trial(Table("pc Me mage 1", *WALL, ORCS).state, 1, 1)
    events = []
    simulate(trial, range(1), events.extend)
    replayed = [event for action in sample_run(trial).actions for event in action.events]
    assert [each for each in replayed if isinstance(each, e.Rolled)] == [
        each for each in events if isinstance(each, e.Rolled)
    ]


def test_what_the_chooser_remembers_from_other_runs_changes_no_choice():
    casters = (
        "pc Ana cleric 6 hp=20",
        "pc Mira mage 5 hp=14",
        "add 2 Witch named class=mage level=5",
    )
    trial = Trial(Table(*casters, *VETERANS, ORCS).state, 1, 15)
    together, apart = [], []
    simulate(trial, range(15), together.extend)
    for number in range(15):
        simulate(deepcopy(trial), range(number, number + 1), apart.extend)
    assert together == apart
