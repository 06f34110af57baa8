"""The powers and sizes that come with a stat block."""

import pytest
from table import Table

from winded.saves.bestiary.bestiary import Bestiary
from winded.saves.bestiary.importers import find, read, read_block

ENTRY = "Armour Class: 5\nHit Dice: 3\nAttacks: {}\nMovement: 90'\nMorale: 8\n\n"


def powers(attacks, rules=""):
    [block] = read(f"Sump Thing\n{ENTRY.format(attacks)}{rules}")
    return block.powers_summary()


@pytest.mark.parametrize(
    ("attacks", "rules", "understood"),
    [
        ("2 claws (1d3 + paralysis), bite (1d6)", "", "paralysis on claw"),
        ("claw (1d3), bite (1d6), all plus paralysis", "", "paralysis on claw or bite"),
        ("claw (1d3), sting (1d4)", "Poison: Save or die.", "poison on sting"),
        ("bite (1d4 + poison)", "Poison: It kills in 1 turn.", "slow poison on bite"),
        ("touch (1d6 + energy drain)", "Energy drain: Two levels go.", "drain 2 on touch"),
        ("2 paws (1d4), bite (1d6)", "Bear hug: If both paws hit.", "hug on paw"),
        ("bite (1d6) or breath (2d6)", "Breath weapon: A cone of frost.", "breathes cold 2d6"),
        ("bite (1d6)", "Regeneration: 3hp per round.", "regenerates 3 a round"),
        ("bite (1d6)", "It is only harmed by silver or magic.", "harmed only by silver"),
        ("bite (1d6)", "It is immune to fire, but not to cold.", "immune to fire"),
        ("bite (1d6)", "It takes half damage from arrows.", "half damage from missiles"),
        ("bite (1d6)", "Undead: It is silent.", "undead"),
        # None of these is a power of its own, or of that attack.
        ("bite (1d6)", "Elves are immune to sleep.", ""),
        ("bite (1d6)", "It regenerates 1 hp per day.", ""),
        ("bite (1d6)", "It regenerates 2 hp for each level drained.", ""),
        ("bite (1d6)", "Poison immunity: Venom does nothing.", ""),
        ("bite (1d6)", "Petrification: Whoever looks at it.", ""),
        ("kick (1d6) or bite (1d3 + poison)", "Poison: Save or die.", ""),
    ],
)
def test_what_is_understood(attacks, rules, understood):
    assert powers(attacks, rules) == understood


def test_a_hug_that_is_listed_as_an_attack_is_dealt_once():
    [bear] = read("Moss Bruin: AC 6, HD 4, Att 2 claws (1d4), 1 hug (2d8)")
    assert bear.entry()["weapon"] == "claw 1d4 + hug/claw 1d4 + hug"


@pytest.mark.parametrize(
    ("rest", "warning"),
    [
        ("Att bite (1d4 + poison)\nPoison: It brings on hiccups.", "poison is not of a kind"),
        ("Att bite (1d4) or breath", "breath is not understood"),
        ("Att 1 bite, 1 weapon, Dam 1d4 bite, by weapon", "Check the attacks"),
    ],
)
def test_what_will_not_run_is_warned_of(rest, warning):
    [block] = read(f"Sump Thing: AC 5, HD 3, {rest}")
    assert warning in block.warnings[0]


def test_a_ghoul_whose_block_is_silent_still_paralyses():
    [ghoul] = read("Ghoul: AC 6, HD 2, #AT 3, D 1-4/1-4/1-4")
    table = Table(
        "rules powers=on", "pc Brand fighter 3 hp=20", ghoul.command(),
        "attack Ghoul Brand hit=19,1,1 dmg=2,1,1 save=1 lasts=3", bestiary=Bestiary().lookup,
    )  # fmt: skip
    brand = next(iter(table.state.combatants.values()))
    assert (brand.hp, [each.name for each in brand.conditions]) == (16, ["paralysed"])


def test_printed_powers_win_over_the_namesakes():
    plain, slow = read("Troll: AC 4, HD 6\n\nTroll: AC 4, HD 6, Special: regenerates 1 hp a round")
    assert (plain.powers["regen"], slow.powers["regen"]) == ("3", "1")


def test_a_familys_traits_hold_for_all_but_one_monsters_do_not():
    entry = ENTRY.format("bite (1d6)")
    family = f"# Wisp\n\nThin: Only harmed by magic.\n\n## Red Wisp\n{entry}## Dun Wisp\n{entry}"
    assert [each.powers for each in read(family)] == [{"needs": "magic"}] * 2
    rooms = f"# Crypt\n\nWisp: AC 5, HD 1\nThin: Only harmed by magic.\n\n## Eft\n{entry}"
    assert [each.powers for each in read(rooms)] == [{"needs": "magic"}, {}]


def test_a_size_alone_is_no_name():
    [titled], [bare] = read("# Wisp\n\nLesser: AC 5, HD 1"), read("Lesser: AC 5, HD 1")
    assert (titled.name, titled.warnings) == ("Lesser Wisp", [])
    assert "only a size" in bare.warnings[0]


def test_a_leader_in_a_sentence_is_part_of_the_note():
    [folk] = read(f"Reed Folk\n{ENTRY.format('spear')}One in ten will be a reeve (AC 15, 3 HD).")
    assert "a reeve (AC 15" in folk.note


def test_a_range_of_hit_dice_is_one_monster_of_any_size():
    [coil] = find(
        "Coil: AC 5, HD 3 to 5 (6hp per HD), Att 3 to 5 x bite (1d4), XP 35/75/175"
    ).blocks
    sizes = [read_block(coil, lambda _: None, size) for size in range(3)]
    assert [(each.hd, each.hp, each.weapon.count("d4"), each.xp) for each in sizes] == [
        ("3", [18], 3, 35), ("4", [24], 4, 75), ("5", [30], 5, 175),
    ]  # fmt: skip


def test_an_npc_keeps_its_class_and_level():
    [npc] = read("Ysolt Marr (Ftr7): HP 41; AC 3[16]; Atk longsword (1d8)")
    [added] = Table(npc.command()).state.combatants.values()
    sheet = added.sheet
    assert (sheet.name, sheet.calling, sheet.level, added.hp) == ("Ysolt Marr", "fighter", 7, 41)
