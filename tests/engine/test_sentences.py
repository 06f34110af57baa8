"""What the referee reads of an action, and what a script is told of it."""

from table import Table

from winded.engine.views.json_reply import reply_json


def reply(*lines):
    table = Table(*lines)
    return reply_json(table.last, table.history)


def test_the_same_thing_again_is_counted():
    table = "pc Ann fighter", 'add Bear weapon="claw 1d3/claw 1d3/bite 1d6"'
    assert reply(*table, "attack Bear Ann hit=1,1,1")["text"] == "Bear misses Ann 3 times"


def test_a_long_rest_tells_what_each_gained_once():
    hurt = "pc Ann fighter hp=20", "pc Bo mage hp=12", "damage party 9"
    told = reply(*hurt, "downtime 3 heal=1,2,1,2,3,3")["text"]
    assert told == "3 days of rest; Ann heals 5 (16 hp); Bo heals 7 (10 hp)"
    told = reply("rules wounds", *hurt, "wait 2", "rest 3")["text"]
    assert told == "3 turns of rest; Ann and Bo regain 3 FP"


def test_the_figures_of_a_long_rest_add_up():
    table = Table(
        "rules wounds", "pc Ann fighter 6 hp=39", "set Ann hp=5 fp=1", "downtime 2 heal=1,1"
    )
    told = reply_json(table.last, table.history)["text"]
    assert told == "2 days of rest; Ann heals 2 (7 WP, 1 FP); Ann regains 6 FP"
    (ann,) = table.history.state.combatants.values()
    assert (ann.hp, ann.fp) == (7, 7)


def test_nobody_is_named_twice_in_one_clause():
    dying = "rules reserve-dice", "pc Ann fighter", "damage Ann 50 fate=6"
    told = reply(*dying, "wait 2 linger=2,3")["text"]
    assert told == "2 turns pass; Ann rolls on linger, with no change"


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


def test_a_riders_save_and_its_result_are_one_clause():
    claws = "/".join(["claw 1d3 + paralysis"] * 3)
    table = "rules powers=on", "pc Ann fighter hp=20", f'add Ghoul weapon="{claws}"'
    told = reply(*table, "attack ghoul Ann hit=19,19,19 dmg=1,1,1 save=19,19,2 lasts=4")["text"]
    assert told == (
        "Ghoul: 3 of 3 hit; Ann takes 3 (17 hp); Ann fails to save against paralysis: "
        "paralysed for 4t"
    )


def test_a_fireball_on_a_mob_is_told_by_its_results():
    table = "pc Bo mage 5", "add 6 Grub hp=8"
    told = reply(*table, "cast Bo fireball at=foes dmg=10 save=2,2,20,2,20,2")["text"]
    assert (
        told == "Bo casts fireball: 2 of 6 save; Grub ×4 take 10 and die; Grub 3 and Grub 5 take 5"
    )


def test_a_trap_is_told_by_what_came_of_its_saves():
    party = [f"pc {name} fighter hp=10" for name in ("Ann", "Bo", "Cy")]
    told = reply(*party, "damage party 7 vs=breath save=3,19,4")["text"]
    assert told == "1 of 3 save against breath: Ann and Cy take 7; Bo is untouched"
    told = reply(*party, "damage party 12 vs=breath half save=3,19,4")["text"]
    assert told == "1 of 3 save against breath: Ann and Cy take 12 and die; Bo takes 6"
