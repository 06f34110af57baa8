import msgspec
import pytest
from table import Table

from winded.engine.model.entries import Reword
from winded.engine.model.events import Narrated
from winded.engine.model.evolve import replay
from winded.engine.model.state import Spoken
from winded.engine.views.players import (
    HeardLine,
    PlayersView,
    SeenCombatant,
    own_views,
    players_view,
)

BRAND = "pc Brand fighter 3 hp=14"


def view(*lines):
    return players_view(Table(*lines).state)


def texts(table, *spoken):
    state = replay(table.state, [Narrated(Spoken(*each)) for each in spoken])
    return [line.text for line in players_view(state).lines]


def test_the_whole_view():
    table = Table(
        BRAND, "add Orc hp=8", "fight init=6,1", "damage Brand 6", "damage Orc 8", "note a trap",
        "mark Brand blessed 3r", "injure Brand injury=2 limb=4 days=7", "timer ambush 2r",
    )  # fmt: skip
    state = replay(table.state, [Narrated(Spoken("Brand", "Brand reels.", "You reel.", ("k1",)))])
    assert players_view(state) == PlayersView(
        day=1,
        round=1,
        turn="Party",
        combatants=(
            SeenCombatant(
                "Brand", "party", True, "pressed", 2, True, ("blessed",), ("left eye",), ""
            ),
            SeenCombatant("Orc", "foes", False, "dead", None, False, (), (), ""),
        ),
        lines=(HeardLine("Brand", "Brand reels.", "You reel."),),
    )


def test_the_zone_is_the_told_one():
    seen = view("pc Mira mage 2 hp=6", "add Ogre weapon=1d7", "fight", "damage Mira 3 by=Ogre")
    assert (seen.combatants[0].zone, seen.combatants[0].state) == (4, "staggering")


@pytest.mark.parametrize(
    ("model", "points"),
    [
        ("classic", "11/14 hp"),
        ("reserve-dice", "11/14 hp, 2 reserves"),
        ("reserve-pool", "14/14 hp, 12 reserves"),
        ("wounds", "13/14 WP, 11 FP"),
    ],
)
def test_hidden_foes_shows_the_party_its_own_numbers(model, points):
    seen = view(f"rules {model} hidden=foes", BRAND, "add Orc hp=8", "damage Brand 3")
    assert [one.points for one in seen.combatants] == [points, ""]


def test_time_left_and_how_near_death_do_not_show():
    def with_(rounds, days, damage):
        return view(
            "rules zero=bleed", BRAND, f"mark Brand held {rounds}r", f"damage Brand {damage}",
            f"injure Brand injury=4 days={days}",
        )  # fmt: skip

    assert with_(2, 3, 14) == with_(9, 12, 23)


def test_tied_sides_share_the_turn():
    assert view(BRAND, "add Orc", "fight init=3,3").turn == "Party and Foes"


def test_individual_initiative_gives_the_order():
    seen = view("rules initiative=individual", BRAND, "add Orc", "fight init=1,6")
    assert (seen.turn, [one.name for one in seen.combatants]) == ("Orc", ["Orc", "Brand"])


@pytest.mark.parametrize("initiative", ["side", "individual"])
@pytest.mark.parametrize("rolled", [1, 2, 3, 4, 5, 6])
def test_an_unseen_side_leaves_no_gap_in_the_turns(initiative, rolled):
    def round_one(*lines):
        table, views = Table(f"rules initiative={initiative}", BRAND, "add Orc hp=5", *lines), []
        while table.state.round == 1:
            views.append(msgspec.json.encode(players_view(table.state)))
            table.do("next")
        return list(dict.fromkeys(views))

    haunted = round_one("add Shade unseen side=ghosts", f"fight init=5,2,{rolled}")
    assert haunted == round_one("fight init=5,2")


def test_a_side_whose_seen_members_are_dead_takes_no_turn():
    lines = ("add Orc hp=1", "damage Orc 1", "fight init=1,6")
    assert view(BRAND, "add Shade unseen", *lines) == view(BRAND, *lines)


def test_falling_in_a_tie_with_the_unseen_does_not_show_the_tie():
    lines = (BRAND, "pc Ana cleric", "add Shade unseen", "fight init=3,3", "damage Brand 14")
    assert [one.acting for one in view(*lines).combatants] == [False, True]


def say(table, *spoken):
    lines = tuple(Narrated(Spoken(*each)) for each in spoken)
    table.history.add(Reword(table.history.actions[-1].number, lines))
    return table


@pytest.mark.parametrize(
    "then", [(), ("remove Orc",), ("fight", "kill Orc", "end"), ("set Orc name=Grub unseen=no",)]
)
def test_lines_that_name_someone_now_unseen_go_with_them(then):
    spoken = [("Orc", "It reels.")]
    spoken += [("Brand", f"{who}'s axe bites.") for who in ("Orc", "The orc", "The Orc", "Orc 2")]
    table = say(Table(BRAND, "add Orc", "add Orc"), *spoken)
    assert len(texts(table)) == 5
    assert texts(table.do("set Orc unseen", *then)) == ["Orc 2's axe bites."]


def test_a_line_about_one_of_a_sort_goes_with_the_last_of_them():
    table = say(Table(BRAND, "add 2 Wolf"), ("Brand", "A wolf bites."), ("", "The wolves howl."))
    assert len(texts(table.do("set wolf1 unseen"))) == 2
    assert texts(table.do("set wolf2 unseen")) == []


def test_one_who_left_unseen_hides_no_line_about_a_later_namesake():
    table = say(Table(BRAND, "add Ghoul"), ("Brand", "The ghoul bites."))
    table.do("set Ghoul unseen", "remove Ghoul", "add Ghoul")
    assert texts(table, ("Ghoul", "The ghoul falls.")) == ["The ghoul falls."]


def test_a_line_told_after_its_action_hid_someone_is_left_out():
    table = Table(BRAND, "add Ghoul", "set Ghoul unseen")
    assert texts(table, ("Ghoul", "It reels."), ("Brand", "The ghoul bites.")) == []


def test_lines_follow_a_rename():
    table = say(Table(BRAND, "add Ghoul"), ("Brand", "The ghoul bites Brand.", "The ghoul's bite!"))
    table.do("set Ghoul name=Snaga", "set Brand name=Bran")
    assert players_view(table.state).lines == (
        HeardLine("Bran", "Snaga bites Bran.", "Snaga's bite!"),
    )


def test_control_characters_never_reach_the_view():
    assert texts(Table(), ("", "a\x1b[2Jb")) == ["a\ufffd[2Jb"]


def test_one_who_was_never_seen_hides_no_line_about_an_earlier_namesake():
    table = Table(BRAND, "add Ghoul unseen")
    assert texts(table, ("Ghoul", "The Ghoul falls.")) == ["The Ghoul falls."]


def test_nothing_ails_the_dead():
    lines = ("add Goblin hp=3", "mark Goblin asleep")
    assert view(*lines).combatants[0].conditions == ("asleep",)
    assert view(*lines, "damage Goblin 3").combatants[0].conditions == ()


def test_a_mob_is_four_of_a_kind_who_are_in_sight():
    assert [one.mob for one in view(BRAND, "add 4 Rat").combatants] == ["", *["Rat"] * 4]
    assert view("add 3 Rat", "add Rat unseen") == view("add 3 Rat")
    assert not any(one.mob for one in view("add 3 Rat").combatants)


def test_only_a_pcs_earlier_names_show_and_none_that_would_end_a_disguise():
    lines = (BRAND, "add Beggar", "set Beggar name=Duke", "set Brand name=Red")
    assert [one.earlier_names for one in view(*lines).combatants] == [("Brand",), ()]
    disguised = view(*lines, "set Red unseen", "set Red name=Grey", "set Grey unseen=no")
    assert disguised.combatants[0].earlier_names == ()


def test_an_unseen_pc_has_a_view_of_its_own_which_shows_no_other_unseen():
    table = Table(
        BRAND, "pc Pip thief", "pc Spy thief unseen", "add Orc", "fight init=6,1",
        "set Pip name=Pippin", "set Pippin unseen", "set Orc unseen",
    )  # fmt: skip
    views = own_views(table.state)
    assert list(views) == ["Pip", "Pippin"]
    assert [(one.name, one.acting, one.conditions) for one in views["Pip"].combatants] == [
        ("Brand", True, ()),
        ("Pippin", True, ("unseen",)),
    ]
    assert [one.name for one in players_view(table.state).combatants] == ["Brand"]


def test_powers_spells_slots_and_the_absent_do_not_show():
    plain = view("pc Mira mage 3 hp=9", "add Hag hp=9")
    assert plain == view(
        "pc Mira mage 3 hp=9 slots=2,1", "add Hag hp=9 powers=paralysis",
        "cast Mira 1", "pc Pip thief", "away Pip",
        "note the hag is his aunt", "xp 500 Mira",
    )  # fmt: skip
