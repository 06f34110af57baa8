"""What the referee reads of an action, and what a script is told of it."""

from table import Table

from winded.engine.views.json_reply import reply_json


def reply(*lines):
    table = Table(*lines)
    return reply_json(table.last, table.history)


def test_a_long_rest_tells_what_each_gained_once():
    hurt = "pc Ann fighter hp=20", "pc Bo mage hp=12", "damage party 9"
    told = reply(*hurt, "downtime 3 heal=1,2,1,2,3,3")["text"]
    assert told == "3 days of rest; Ann heals 5 (16 hp); Bo heals 7 (10 hp)"
    told = reply("rules wounds", *hurt, "wait 2", "rest 3")["text"]
    assert told == "3 turns of rest; Ann and Bo regain 3 FP"


def test_nobody_is_named_twice_in_one_clause():
    dying = "rules reserve-dice", "pc Ann fighter", "damage Ann 50 fate=6"
    assert reply(*dying, "wait 2 linger=2,3")["text"] == "2 turns pass; Ann lingers; Ann lingers"


def test_a_stat_that_is_cleared_is_told_in_words():
    told = reply("pc Ann fighter missile=1d6", "set Ann missile=none ml=7")["text"]
    assert told == "Ann has no missile and morale 7 now"


def test_an_events_parts_have_every_field_too():
    joined = reply("add Grub")["events"][0]
    assert (joined["type"], joined["sheet"]["side"], joined["sheet"]["ab"]) == (
        "Joined",
        "foes",
        None,
    )
