"""The foes' whole turn in two keys."""

import pytest

from winded.engine.history.whole_turn import Turn
from winded.engine.model.events import Cast, Struck

PARTY = ("pc Brand fighter 3 hp=90 ac=2", "pc Dori dwarf 2 hp=90 ac=3", "pc Lia elf 2 hp=90 ac=5")
MAGE = "pc Mira mage 1 hp=90"
FOES_FIRST = "fight init=1,6"
# The ogre cannot miss, and its blow fells Ann.
OGRE_AND_ORC = ("pc Ann fighter hp=5", "pc Bo fighter hp=50", "add ogre", "add orc", FOES_FIRST)
FELLS_ANN = "attack Ogre Ann hit=20 dmg=6"


def blows(screen):
    """Whom each struck at in the last action."""
    history = screen.campaign.history
    struck = (each for each in history.actions[-1].events if isinstance(each, Struck))
    return {history.name_of(each.by): history.name_of(each.who) for each in struck}


def test_a_chief_a_shaman_and_a_mob_are_one_action(app):
    shaman = "add Shaman named class=mage level=3 hp=9"
    screen = app(*PARTY, MAGE, "add 18 kobold", "add Chief named hd=2", shaman, FOES_FIRST)
    before = screen.campaign.state()
    assert screen.type("O").text.count("Kobold ×6") == 3
    events = screen.type("⏎").campaign.history.actions[-1].events
    assert {"Chief", *(f"Kobold {n}" for n in range(1, 19))} <= set(blows(screen))
    assert any(isinstance(each, Cast) for each in events)
    assert "of 19 hit" in screen
    assert "The foes have acted" in screen.type("O")
    assert screen.type("u").campaign.state() == before


def test_each_keeps_to_its_latest_target_even_in_the_rear(app):
    earlier = ("attack orc1 Brand", "attack orc1 Mira", "attack orc2 Lia", "round init=1,6")
    screen = app(*PARTY, MAGE, "add 2 orc", FOES_FIRST, *earlier).type("O⏎")
    assert blows(screen) == {"Orc 1": "Mira", "Orc 2": "Lia"}


def test_two_who_charm_pick_different_victims(app):
    screen = app(*PARTY, "add 2 dryad", FOES_FIRST).type("O⏎")
    first, second = screen.campaign.history.actions[-1].commands
    assert (first.verb, second.verb) == ("use", "use")
    assert first.who["at"] != second.who["at"]


@pytest.mark.parametrize("monster", ["giant spider", "tarantella", "storm giant"])
def test_a_situational_power_is_left_to_the_referee(app, monster):
    screen = app(*PARTY, f'add "{monster}"', FOES_FIRST).type("O⏎")
    assert [each.verb for each in screen.campaign.history.actions[-1].commands] == ["attack"]


def test_the_ghoul_moves_on(app):
    earlier = ("attack ghoul Brand hit=1,1,1", "mark Brand paralysed", "round init=1,6")
    screen = app(*PARTY, "add ghoul", FOES_FIRST, *earlier).type("O⏎")
    assert blows(screen)["Ghoul"] != "Brand"


@pytest.mark.parametrize(
    ("fight", "why"), [((), "No fight is on"), (("fight init=6,1",), "no foe's turn")]
)
def test_it_never_moves_the_party(app, fight, why):
    assert why in app(*PARTY, "add orc", *fight).type("O")


def test_lines_can_be_dropped_aimed_and_edited(app):
    screen = app(*PARTY, "add 3 orc", FOES_FIRST)
    assert "Nobody is called" in screen.type("Oxj<right>jf<ctrl+u>attack orc3 Zed⏎")
    screen.type("<ctrl+u>attack orc3 Brand⏎⏎")
    assert blows(screen) == {"Orc 2": "Lia", "Orc 3": "Brand"}


def test_a_digit_says_how_many_fight_abreast(app):
    screen = app(*PARTY, "add 9 Grub hd=1", FOES_FIRST)
    assert "Doing nothing: Grub ×7" in screen.type("O2")
    assert blows(screen.type("⏎")) == {"Grub 1": "Brand", "Grub 2": "Dori"}


def test_real_dice_are_asked_for(app):
    screen = app("rules dice=ask", *PARTY, "add 2 orc", FOES_FIRST)
    screen.type("O⏎20⏎3⏎20⏎4⏎")
    assert sum(screen[name]["hp"] for name in ("Brand", "Dori", "Lia")) == 270 - 7


@pytest.mark.parametrize("zero", ["dead", "bleed"])
def test_one_whose_target_has_fallen_is_passed_over_and_can_still_act(app, zero):
    screen = app(f"rules zero={zero}", *OGRE_AND_ORC)
    screen.type(f"Of<ctrl+u>{FELLS_ANN}⏎jf<ctrl+u>attack Orc Ann⏎⏎")
    assert blows(screen) == {"Ogre": "Ann"}
    assert "Did not get to act: Orc, whose target is down or helpless." in screen
    assert blows(screen.type("O⏎")) == {"Orc": "Bo"}


def test_a_correction_changes_one_part_and_brings_back_what_was_passed_over(app):
    screen = app(*OGRE_AND_ORC)
    screen.campaign.do(Turn([FELLS_ANN, "attack Orc Ann"]))
    assert "That is a whole turn" in screen.type(":amend dmg=1⏎")
    screen.type(":fix 6 attack Ogre Bo⏎")
    assert blows(screen) == {"Ogre": "Bo", "Orc": "Ann"}
    assert screen["Bo"]["hp"] == 44


def test_a_foe_who_turns_out_to_be_dead_takes_only_its_own_part_away(app):
    screen = app(*OGRE_AND_ORC, "damage Ogre 1")
    screen.campaign.do(Turn(["attack Ogre Bo", "attack Orc Bo"]))
    assert blows(screen.type(":fix 6 damage Ogre 99⏎")) == {"Orc": "Bo"}


def test_a_save_in_the_turn_can_be_boosted(app):
    screen = app("rules reserve-pool", *PARTY, "add orc", "add Hag named class=mage level=3")
    screen.campaign.do(FOES_FIRST)
    screen.campaign.do(Turn(["cast Hag charm at=Brand save=1", "attack Orc Dori"]))
    screen.type(":boost Brand⏎")
    assert [len(each.boosts) for each in screen.campaign.history.actions[-1].commands] == [1, 0]


def test_in_a_tied_turn_the_fallen_strike_back_with_the_rest(app):
    screen = app(*PARTY, "add 6 Grub hd=1", "fight init=3,3", "damage grub1 99 by=Brand")
    assert len(blows(screen.type("O⏎"))) == 6


def test_a_blow_that_does_no_harm_is_counted_as_a_hit(app):
    stops_all = ("rules house=strength-after-hp", "pc Ann fighter", "set Ann armour=3")
    screen = app(
        *stops_all,
        "add 2 Mole hd=1 weapon=1d2",
        "add Vole hd=1 weapon=1d2",
        FOES_FIRST,
        "mark Ann held",
    )
    assert "3 of 3 hit" in screen.type("O⏎")


def test_a_lost_spell_takes_the_casters_turn(app):
    hex_ = 'add Hex hd=3 hp=30 spells="sleep"'
    lost = ("declare Hex sleep", "fight init=6,1", "attack Brand Hex hit=19 dmg=1")
    screen = app(*PARTY, hex_, "add orc", *lost).type("n")
    assert "✓" in screen.row("Hex") and "›" in screen.row("Orc")
    assert set(blows(screen.type("O⏎"))) == {"Orc"}
    assert "▶" in screen.type(":round init=1,6⏎").row("Hex")


def test_a_stirge_shows_its_grip_at_once_and_is_not_due_to_act(app):
    screen = app(*PARTY, "add 2 stirge", FOES_FIRST).type(":attack sti1 Lia hit=19 dmg=1⏎")
    assert "on Lia" in screen.row("Stirge 1")
    screen.type(":round init=1,6⏎")
    assert "✓" in screen.row("Stirge 1") and "›▶" in screen.row("Stirge 2")
    screen.type(":unmark Lia attached⏎")
    assert "▶" in screen.row("Stirge 1") and "on Lia" not in screen.row("Stirge 1")


def test_the_turn_stays_passed_when_it_turns_out_not_to_be_the_foes(app):
    screen = app(*PARTY, "add orc", FOES_FIRST).type("nO⏎")
    assert screen.last == "next" and "It is no foe's turn" in screen
    assert "It is no foe's turn" in screen.type("O⏎")
