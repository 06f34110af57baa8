import pytest
from table import Table

from winded.engine.act import act_together
from winded.engine.views.review import CloseCall, Course, FighterTotals, fights, summary

BRAND = "pc Brand fighter 3 hp=14"


def last_summary(table):
    return summary(table.history, fights(table.history)[-1])


def test_the_fights_of_a_campaign():
    table = Table(
        BRAND, "add 2 Goblin hp=3", "add Brok named hp=4", "fight", "round", "damage foes 9",
        "end", "sleep", "add Ogre", "fight", "add Wolf", "remove Wolf",
    )  # fmt: skip
    assert [
        (f.number, f.first, f.last, f.day, f.who, f.rounds, f.outcome)
        for f in fights(table.history)
    ] == [
        (1, 3, 6, 1, "Brand against Goblin ×2, Brok", 2, "won"),
        (2, 9, 11, 2, "Brand against Ogre, Wolf", 1, "still on"),
    ]
    assert [fight.outcome for fight in fights(table.do("undo 6").history)] == ["still on"]


@pytest.mark.parametrize(
    ("deed", "outcome"),
    [
        ("damage Brand 20", "lost"),
        ("damage Brand,Orc 20", "drawn"),
        ("damage Orc 1", "broken off"),
        ("morale foes morale=12", "won"),
    ],
)
def test_outcomes(deed, outcome):
    assert fights(Table(BRAND, "add Orc hp=5", "fight", deed, "end").history)[0].outcome == outcome


def test_a_summary():
    table = Table(
        BRAND, "pc Mira mage hp=4", "add Orc hp=8", "damage Brand 1", "fight",
        "damage Brand 10 by=Orc", "heal Brand 5", "round", "add Wolf hp=6", "damage Mira 4 by=Wolf",
        "damage Orc 9 by=Brand", "remove Orc", "end", "damage Brand 7",
    )  # fmt: skip
    told = last_summary(table)
    assert told.sides == (
        Course("party", ((17, 18), (12, 18), (8, 18))),
        Course("foes", ((8, 8), (8, 8), (6, 14))),
    )
    assert told.pcs == (
        Course("Brand", ((13, 14), (8, 14), (8, 14))),
        Course("Mira", ((4, 4), (4, 4), (0, 4))),
    )
    assert [(t.name, t.dealt, t.taken, t.status) for t in told.tallies] == [
        ("Brand", 9, 10, "up"),
        ("Mira", 0, 4, "dead"),
        ("Orc", 10, 9, "dead"),
        ("Wolf", 4, 0, "up"),
    ]
    assert told.closest == CloseCall("Brand", 1, 3, 14)


@pytest.mark.parametrize(
    ("model", "health", "taken", "spent", "currency"),
    [
        ("reserve-pool", ((29, 29), (22, 29)), 0, 7, "reserves"),
        ("wounds", ((14, 14), (7, 14)), 5, 2, "FP"),
    ],
)
def test_health_is_the_models_own_measure(model, health, taken, spent, currency):
    told = last_summary(Table(f"rules {model}", BRAND, "fight", "spend Brand 2", "damage Brand 5"))
    assert told.pcs == (Course("Brand", health),)
    assert told.tallies == (FighterTotals("Brand", "party", 0, taken, spent, currency, "up"),)


def test_a_latecomer_has_no_health_before_it_joins():
    told = last_summary(Table(BRAND, "fight", "round", "add Orc hp=5"))
    assert (told.sides[1].health, told.closest) == ((None, None, (5, 5)), None)


def test_two_fights_in_one_action():
    table = Table(BRAND)
    lines = ["fight", "damage Brand 1", "end", "fight", "damage Brand 2", "end"]
    table.history.add(act_together(table.history, lines, table.services).entry)
    assert [summary(table.history, f).tallies[0].taken for f in fights(table.history)] == [1, 2]
