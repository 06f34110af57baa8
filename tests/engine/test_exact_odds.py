"""The house rules' exact odds, by playing every way that the dice can fall through the engine."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from table import Table

from winded.engine.act import act
from winded.engine.dice.amount import amount
from winded.engine.dice.cup import NeedRoll, Roller
from winded.engine.history.attempt import Services
from winded.engine.language.parse import parse


def ways(table, line, answers=()):
    """Yield the chance of each way, with the table as that way leaves it."""
    try:
        roller = Roller(Random(0), answers)
        table.last = act(table.history, parse(table.state, line), Services(roller))
    except NeedRoll as need:
        (dice,) = amount(need.question.dice).groups
        totals = Counter(map(sum, product(range(1, dice.sides + 1), repeat=dice.count)))
        for shown, count in totals.items():
            for chance in ways(table, line, (*answers, shown)):
                yield chance * Fraction(count, totals.total())
    else:
        table.history.add(table.last.entry)
        yield Fraction(1)
        table.do("undo")


def odds(table, line, result):
    found = Counter()
    for chance in ways(table, line):
        found[result(table)] += chance
    assert found.total() == 1
    return found


def at_the_table(rules, *lines):
    return Table(f"rules {rules} dice=ask", *lines)


def status(table):
    return table["Ann"]["status"]


def a_turn(table):
    # The injury has no bearing on who lives.
    return odds(table, "wait injury=4 days=2 weeks=2", status)


@pytest.mark.parametrize(("helmet", "dies"), [("", Fraction(1, 3)), ("helmet", Fraction(1, 4))])
def test_i_a_pc_left_alone_dies(helmet, dies):
    table, total = at_the_table("reserve-dice", f"pc Ann fighter {helmet}"), 0
    for chance in ways(table, "damage Ann 8"):
        turn = a_turn(table)  # A turn that ends with her still dying is played again.
        total += chance * turn["dead"] / (1 - turn["dying"])
    assert total == dies


def test_i_the_helmet_is_ruined():
    table = at_the_table("reserve-dice", "pc Ann fighter helmet")
    assert odds(table, "damage Ann 8", lambda t: t["Ann"]["helmet"])[False] == Fraction(1, 6)


def test_i_mean_turns_spent_dying():
    table = at_the_table("reserve-dice", "pc Ann fighter", "damage Ann 8 fate=6")
    first = a_turn(table)
    assert a_turn(table.do("wait linger=3")) == first
    assert 1 / (1 - first["dying"]) == 3


def test_w5_ability_loss():
    table, line = at_the_table("wounds", "pc Ann fighter hp=1"), "damage Ann 1 save=20"
    abilities = ("str", "dex", "con", "int", "wis", "cha")
    points = odds(table, line, lambda t: sum(10 - t["Ann"][name] for name in abilities))
    assert points == {1: Fraction(1, 2), 2: Fraction(1, 3), 3: Fraction(1, 6)}
    which = odds(table, line, lambda t: min(abilities, key=t["Ann"].get))
    others = dict.fromkeys(abilities, Fraction(1, 12))
    assert which == others | {"con": Fraction(5, 12), "cha": Fraction(1, 4)}


def test_w6_each_turn_unconscious():
    table = at_the_table("wounds", "pc Ann fighter hp=6", "damage Ann 6")
    turn = odds(table, "wait", lambda t: (status(t), t["Ann"]["hp"]))
    assert (turn["up", 5], turn["unconscious", 4]) == (Fraction(9, 20), Fraction(1, 10))


def test_p5_a_d20_needing_15_with_one_boost_die():
    table = at_the_table("reserve-pool", "pc Ann fighter")
    saves = odds(table, "save Ann breath boost=1", lambda t: t.roll("save").success)
    assert saves[True] == Fraction(19, 40)


def test_d7_three_d8_drop_14_hit_points():
    table = at_the_table("classic", "pc Ann fighter 3 hp=14")
    assert odds(table, "hazard Ann", status)["dead"] == Fraction(1, 2)
