"""What the tracker says is due, the boosts that it offers, and the aftermath."""

import pytest
from script import play
from table import Table

from winded.engine.model.events import Rolled, Wandered
from winded.engine.rules.advice.reminders import boost_offer, due


def said(table):
    return " | ".join(f"{each.text} [{each.verb}]" for each in due(table.state))


@pytest.mark.parametrize(
    ("rules", "blow", "text"),
    [
        ("zero=bleed", "12", "Brand bleeds out in 8 rounds"),
        ("zero=table", "12 fate=6", "Brand is dying"),
        ("zero=table", "12 fate=1", "Brand wakes injured"),
        ("zero=save", "12 save=20", "Brand wakes when healed"),
        ("wounds", "12", "Brand needs `aid`"),
        ("wounds", "3", "Brand can be bandaged, this turn only"),
    ],
)
def test_plights(rules, blow, text):
    table = Table(f"rules {rules}", "pc Brand fighter hp=10")
    assert said(table) == ""
    assert said(table.do(f"damage Brand {blow}")).startswith(text)


def test_a_fight_from_morale_to_aftermath():
    table = Table("rules wounds", "pc Brand fighter hp=10", "add 3 Rat hp=1", "fight")
    assert said(table.do("damage Brand 3")) == ""
    assert said(table.do("damage rat1 1")) == "Morale for foes: first death [morale]"
    assert said(table.do("morale foes morale=12")) == "One side is left standing [end]"
    assert said(table.do("end")).endswith("[aftermath]")
    assert said(table.do("wait")) == ""


def test_a_timer_warns_in_its_last_turn():
    table = Table("timer torch", "wait 4")
    assert (said(table), said(table.do("wait"))) == ("", "torch ends with the next turn []")


def test_the_breather():
    assert said(Table("wait 5")) == ""
    table = Table("rules breather=on", "wait 4")
    assert [said(table.do(line))[-6:] for line in ("round", "wait", "rest")] == ["", "[rest]", ""]


def test_wandering_monsters():
    table = Table("rules wander=2")
    assert not table.do("wait").events(Rolled)
    table.do("rest 3 wander=2,1")
    assert (len(table.events(Rolled)), len(table.events(Wandered))) == (2, 1)
    assert not table.do("sleep").events(Rolled)
    assert not table.do("rules wander=off", "wait 9").events(Rolled)


def test_the_aftermath_at_a_mixed_table():
    play("""
        pc Ann fighter 3 rules=reserve-dice
        pc Bo fighter 1 rules=reserve-pool
        pc Cy fighter hp=9 rules=wounds
        fight
        damage Ann 6
        damage Bo,Cy 16 wp=1
        aftermath   # => refused: `end`
        end
        aftermath Ann heal=4   # => Ann hp=8 reserves=1; Bo hp=-1 status=unconscious
                               # => Cy fp=8 status=up
        aftermath              # => Ann reserves=1; event Rested kind=rest
    """)


@pytest.mark.parametrize(
    ("line", "offer"),
    [
        ("attack Brand Orc hit=13", (2, 1, 3, 10)),
        ("attack Brand Orc hit=2", (13, 3, 9, 10)),
        ("attack Brand Orc hit=2 mod=-9", None),
        ("attack Brand Orc hit=2 dmgboost=1", None),
        ("attack Brand Orc hit=1", None),
        ("attack Brand Orc hit=15", None),
        ("attack Brand Orc hit=13 spell", None),
        ("attack Orc Brand hit=2", None),
        ("check Brand str check=12", (2, 1, 3, 10)),
        ("skill Brand 20 check=51", (31, 2, 6, 10)),
        ("skill Brand 99 check=100", None),
        # The reserves that then went on the damage were still there at the save.
        ("damage Brand 25 vs=breath save=14", (1, 1, 3, 10)),
    ],
)
def test_p6_a_boost_is_offered_when_it_could_turn_the_roll(line, offer):
    table = Table("rules reserve-pool", "pc Brand fighter 2", "add Orc ac=15 rate=0", line)
    action = table.last.action
    before = table.history.state_at(action.number - 1)
    found = boost_offer(before, table.state, action.commands[0], action.events)
    assert (found and (found.short, found.dice, found.cost, found.reserves)) == offer
    if found:
        rolled = action.events[0].name
        assert table.do(f"boost Brand {found.dice} extra={6 * found.dice}").roll(rolled).success


def test_no_boost_is_offered_for_a_later_blow_when_the_first_needed_no_roll():
    fighter = "pc Brand fighter 2 weapon=1d3/1d3"
    table = Table("rules reserve-pool", fighter, "add Orc hp=30 ac=15 rate=0")
    table.do("use Brand sleep at=Orc")
    before = table.state
    action = table.do("attack Brand Orc hit=12").last.action
    assert table.roll("hit").success is False
    assert boost_offer(before, table.state, action.commands[0], action.events) is None


def test_a_fight_takes_a_turn_which_the_referee_passes():
    table = Table("pc Brand fighter hp=10", "add Rat hp=1", "fight", "kill rat", "end")
    assert (said(table), table.state.clock) == ("A fight takes a turn [wait]", 0)
    assert said(table.do("wait")) == ""


def test_a_tied_turn_is_not_over_until_the_fallen_have_struck():
    table = Table("pc Ann fighter hp=9", "add Rat hp=1", "fight init=3,3", "attack Ann Rat hit=20")
    assert said(table) == "Those who fell in this tied turn may still strike []"
    assert said(table.do("attack Rat Ann hit=1")) == "One side is left standing [end]"
