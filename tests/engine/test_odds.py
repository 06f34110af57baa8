"""What a simulated fight does, and what is counted of it (O1–O4)."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from table import Table

from winded.engine.model import events as e
from winded.engine.odds.figures import figures
from winded.engine.odds.left_out import left_out
from winded.engine.odds.run import Run, encounter
from winded.engine.odds.trial import Trial, simulate
from winded.engine.odds.variants import each_model
from winded.engine.refusal import Refusal
from winded.engine.rules.hp_models import MODELS
from winded.engine.rules.party import classes
from winded.engine.rules.powers.house_rules import ZERO_RULES

ANN, RAT = "pc Ann fighter 1 hp=1", "add Rat hd=1 hp=1"
HARMLESS = "add Moth hd=1 hp=1 weapon=0"


def odds(*lines, runs=40, compare=False, **how):
    state = Table(*lines).state
    trial = Trial(state, 1, runs, each_model(state) if compare else (), **how)
    found = figures(trial, simulate(trial, range(runs)))
    return found if trial.compare else found[trial.state.model]


def played(*lines, seed=1):
    """The events of one fight, and everyone's names."""
    state, events = Table(*lines).state, []
    Run(state, Random(seed), events.extend).fight()
    return events, {who: one.name for who, one in state.combatants.items()}


def strikers(*lines, seed=1):
    """Who strikes in the turn that is under way."""
    events, names = played(*lines, seed=seed)
    end = next(at for at, x in enumerate(events) if isinstance(x, e.TurnBegan | e.FightEnded))
    return [names[x.by] for x in events[:end] if isinstance(x, e.Struck)]


def test_those_who_have_acted_do_not_act_again_this_turn():
    party = ANN, "pc Bo thief 1", "add Rat hp=99", "fight init=6,1"
    assert strikers(*party) == ["Ann", "Bo"]
    assert strikers(*party, "attack Ann Rat hit=1") == ["Bo"]


def test_one_who_fell_in_this_tied_turn_still_strikes():
    lines = ANN, "add 2 Rat hp=1 ml=12 weapon=0", "fight init=3,3", "attack Ann rat1 hit=20"
    assert strikers(*lines) == ["Rat 1", "Rat 2"]


def test_the_helpless_are_attacked_but_do_not_attack_and_the_fled_do_neither():
    events, names = played(
        ANN, "add 2 Rat hp=9 ml=12", "mark rat1 held 90r", "set rat2 status=fled", "fight"
    )
    blows = {(names[x.by], names[x.who]) for x in events if isinstance(x, e.Struck)}
    assert blows == {("Ann", "Rat 1")}


def test_other_sides_are_one_team_and_retainers_are_of_the_party():
    lines = (
        "pc Ann fighter hp=9", "add Hob side=party hp=9", "add Rat hp=9 ml=12",
        "add Bat side=bats hp=9 ml=12",
    )  # fmt: skip
    blows = set()
    for events, names in (played(*lines, seed=seed) for seed in range(8)):
        blows |= {(names[x.by], names[x.who]) for x in events if isinstance(x, e.Struck)}
    pairs = {(a, b) for a in ("Ann", "Hob") for b in ("Rat", "Bat")}
    assert blows == pairs | {(b, a) for a, b in pairs}


def test_morale_that_is_due_is_rolled_at_once_and_only_for_foes():
    events, _ = played(
        "pc Ann fighter hp=30", "add 2 Hob side=party hp=1", "add 2 Rat hp=1", "fight",
        "damage hob1,rat1 1",
    )  # fmt: skip
    assert events[0].name == "morale"
    assert [x.side for x in events if isinstance(x, e.MoraleChecked)] == ["foes"]


def test_a_retainer_can_win_it_alone():
    found = odds(ANN, "add Hob side=party", HARMLESS, "damage Ann 1")
    assert found.results["win"].share == 1
    assert list(found.pcs) == ["Ann"]
    assert found.pcs["Ann"].fates["dies"].share == 1
    assert found.any_pc["dies"].share == 0, "Her death is not this fight's doing."


@pytest.mark.parametrize(
    ("stalemate", "rounds"), [("set Ann,Rat weapon=0", 100), ("mark Ann,Rat held", 1)]
)
def test_a_fight_that_nobody_can_win_is_a_draw(stalemate, rounds):
    found = odds(ANN, RAT, stalemate, "fight", "round", "round", runs=3)
    assert (found.results["draw"].share, found.rounds, found.left) == (1, rounds, {})


def test_nobody_is_ever_asked():
    lines = "pc Ann fighter 2", "add 2 Orc"
    asking = odds(*lines, "rules reserve-pool dice=ask avoid=ask", runs=10)
    assert asking == odds(*lines, "rules reserve-pool", runs=10)


def test_the_bleeding_are_aided_only_after_a_win():
    lines = "rules classic zero=bleed", ANN, "pc Bo fighter hp=1", "damage Bo 1"
    won = odds(*lines, "set Ann ab=30", HARMLESS)
    assert (won.pcs["Bo"].fates["drops"].share, won.any_pc["dies"].share) == (1, 0)
    lost = odds(*lines, "set Ann weapon=0", "add Rat ab=30")
    assert (lost.results["loss"].share, lost.pcs["Bo"].fates["dies"].share) == (1, 1)


def test_one_who_drops_and_wakes_has_dropped():
    found = odds("rules classic zero=table", ANN, "set Ann weapon=0", "add Rat ab=30")
    ann = found.pcs["Ann"].fates
    assert ann["drops"].share == 1
    assert 0 < ann["dies"].times == 40 - ann["injured"].times < 40


def test_old_injuries_and_losses_are_not_counted():
    found = odds(
        "rules classic zero=save", ANN, "injure Ann injury=1", "damage Ann 1 save=20",
        "pc Bo fighter", HARMLESS,
    )  # fmt: skip
    assert {fate: each.share for fate, each in found.pcs["Ann"].fates.items()} == {
        "drops": 1, "dies": 0, "injured": 0, "loses_ability": 0, "drained": 0, "helpless": 0,
    }  # fmt: skip


def test_hit_points_that_another_model_must_roll_are_rolled_in_every_run():
    found = odds("rules reserve-pool", "pc Ann fighter 1 ab=30", HARMLESS, runs=150, compare=True)
    left = {model: each.pcs["Ann"].left for model, each in found.items()}
    assert left["reserve-pool"] == {"hp": 10, "reserves": 5}
    assert left["reserve-dice"] == {"hp": 8}
    assert 4 < left["classic"]["hp"] < 5, "No single d8 shows that."


def test_comparing_and_fighting_on_leave_the_first_fight_as_it_was():
    lines = "rules wounds", "pc Ann fighter 2", "pc Bo mage 2", "add 3 Orc"
    alone, among = odds(*lines, runs=15), odds(*lines, runs=15, compare=True, fights=3)["wounds"]
    assert (alone.results, alone.pcs, alone.fights[0]) == (
        among.results, among.pcs, among.fights[0],
    )  # fmt: skip


@pytest.mark.parametrize(
    ("model", "points"),
    [
        ("classic", (14, None, None)),
        ("reserve-dice", (None, None, 0)),
        ("reserve-pool", (10, None, 14)),
        ("wounds", (19, 19, None)),
    ],
)
def test_each_model_rests_in_its_own_way(model, points):
    table = Table("pc Ann fighter 4 hp=20", f"rules {model}", "fight", "damage Ann 6", "end")
    if model == "reserve-dice":  # More hurt than her three dice can mend.
        table.do("set Ann max=99 hp=1")
    events = []
    run = Run(table.state, Random(1), events.extend)
    run.rest()
    (ann,) = run.state.combatants.values()
    healed = [x.total for x in events if isinstance(x, e.Rolled)]
    hp = 1 + sum(healed) if model == "reserve-dice" else points[0]
    assert (ann.hp, ann.fp, ann.reserves) == (hp, *points[1:])


def test_the_same_foes_come_afresh():
    table = Table(
        "rules wounds monsters=full", ANN, "add Old named hp=1", "damage Old 1",
        "add 3 Rat hp=5,6,7", "fight", "damage rat1 9 crit", "damage rat2 2", "mark rat3 asleep",
    )  # fmt: skip
    run = Run(table.state, Random(1))
    run.fight()
    run.meet(encounter(table.state))
    _, *foes = run.state.combatants.values()
    assert [(one.name, one.status, one.hp, one.fp, one.conditions) for one in foes] == [
        (f"Rat {number}", "up", hp, hp, ()) for number, hp in enumerate((5, 6, 7), 1)
    ]


@pytest.mark.parametrize(
    ("lines", "how", "cause"),
    [
        ((RAT,), {}, "no party"),
        ((ANN,), {}, "no foes"),
        ((ANN, RAT, "damage Ann 1"), {}, "Nobody in the party is up"),
        ((ANN, RAT, "damage Rat 1"), {}, "None of the foes is up"),
        ((ANN, RAT), {"runs": 1_000_001}, "limit is 1,000,000"),
        ((ANN, RAT), {"runs": 0}, "from 1 to 1,000,000"),
        ((ANN, RAT), {"fights": 101}, "limit is 100"),
        ((ANN, RAT), {"fights": -1}, "from 1 to 100"),
    ],
)
def test_refusals(lines, how, cause):
    with pytest.raises(Refusal, match=cause):
        Trial(Table(*lines).state, 1, **{"runs": 1} | how)


ODDITIES = [
    "fight", "next", "rules initiative=individual", "rules monsters=full", "rules wander=1",
    "damage Ann 5", "damage Bo 30", "damage orc1 30", "attack Ann orc2", "mark Bo asleep 2r",
    "injure Ann injury=6", "set Bo side=foes", "set Bo status=fled", "set Bo status=dying",
    "set Bo rules=wounds", "set Brok zero=table", "set Brok zero=bleed", "set Hob zero=save",
    "remove orc1", "add Bat side=bats",
]  # fmt: skip


@settings(max_examples=40)
@given(
    st.sampled_from(list(MODELS)),
    st.sampled_from(list(ZERO_RULES)),
    st.lists(st.sampled_from(ODDITIES), max_size=8),
    st.integers(0, 999),
)
def test_any_table_can_be_played_out(model, zero, lines, seed):
    table = Table(
        f"rules {model} zero={zero}", "pc Ann fighter 3", "pc Bo mage 2",
        "add Hob side=party hp=9", "add 2 Orc", "add Brok named",
    )  # fmt: skip
    for line in lines:
        try:
            table.do(line)
        except Refusal:
            continue
    before, trial = table.json, Trial(table.state, seed, 1, each_model(table.state), 3)
    for found in figures(trial, simulate(trial, range(1))).values():
        assert sum(each.times for each in found.results.values()) == 1
        assert all(pc.fates["dies"].times <= pc.fates["drops"].times for pc in found.pcs.values())
        wins = [each["win"].times for each in found.fights]
        assert wins == sorted(wins, reverse=True)
    assert table.json == before


@pytest.mark.parametrize("zero", ZERO_RULES)
@pytest.mark.parametrize("foes", ["add 6 orc", "add 3 ghoul", "add 2 giant centipede"])
def test_an_aftermath_is_skipped_only_if_it_would_change_nothing(zero, foes, monkeypatch):
    party = "pc Ann fighter 3", "pc Bo cleric 3", "pc Cy thief 3"
    state = Table(f"rules zero={zero}", *party, foes).state
    skipped = simulate(Trial(state, 1, 15), range(15))
    monkeypatch.setattr(Run, "is_settled", lambda *_: False)
    assert simulate(Trial(state, 1, 15), range(15)) == skipped


def test_what_is_worked_out_from_a_sheet_is_not_kept_for_its_successor():
    table = Table("pc Ann fighter 1", "add Rat hp=99", "attack Ann Rat hit=10", "set Ann level=13")
    (ann, _) = table.state.combatants.values()
    assert classes.attack_bonus(ann.sheet) == 9


def victims(*lines):
    events, names = played(*lines)
    return [names[x.who] for x in events if isinstance(x, e.Struck) and names.get(x.by) == "Ann"]


def test_o2_the_helpless_are_attacked_last():
    lines = "pc Ann fighter 9 hp=99", "add 2 Rat hp=9 ml=12 weapon=0", "mark rat1 asleep 90r"
    struck = victims(*lines)
    assert struck == sorted(struck, reverse=True) and set(struck) == {"Rat 1", "Rat 2"}


def test_o3_a_team_that_is_all_helpless_for_turns_has_lost():
    crawler = 'add Crawler hp=999 ab=30 ml=12 weapon="touch 0 + paralysis"'
    found = odds("rules powers=on", "pc Ann fighter 1 saves=21", crawler)
    fates = found.pcs["Ann"].fates
    assert (found.results["loss"].times, fates["helpless"].times, fates["dies"].times) == (
        40,
        40,
        0,
    )
    assert odds(ANN, "add Rat hp=999", "mark Rat asleep 3t").results["win"].times == 40


def test_o2_a_breath_opens_the_fight_and_only_with_powers_on():
    lines = "pc Ann fighter 9 hp=99", "pc Bo thief 9 hp=99", "add Drake hp=30 ml=12 breath=fire"
    events, _ = played("rules powers=on", *lines)
    by_drake = [x for x in events if isinstance(x, e.Struck) and x.by == "4.1"]
    assert [x.weapon for x in by_drake[:2]] == ["breath", "breath"]
    assert not any(isinstance(x, e.Used) for x in played("rules powers=remind", *lines)[0])


def test_drained_levels_are_counted():
    wight = 'add Wight hp=1 ab=30 ml=12 weapon="touch 0 + drain"'
    found = odds("rules powers=on", "pc Ann fighter 9", wight, "fight init=1,6")
    assert found.any_pc["drained"].times >= 35


def test_the_odds_name_what_they_leave_out_of_this_fight():
    table = Table(ANN, RAT)
    assert "powers=on" not in left_out(Trial(table.state, 1, 1))
    assert "No Troll rises" in left_out(Trial(table.do("add Troll regen=3").state, 1, 1))
    state = Table(ANN, RAT, "set Rat powers=webs").state
    assert "Nobody uses webs." in left_out(Trial(state, 1, 1))
    assert "powers=on" in left_out(Trial(table.do("rules powers=remind").state, 1, 1))


@pytest.mark.parametrize(("carried", "strikes"), [("pike, dagger", True), ("pike", False)])
def test_one_with_a_useless_arm_fights_with_what_it_can_hold(carried, strikes):
    table = Table(
        f'pc Brand fighter hp=9 weapon="{carried}"', "injure Brand injury=1 days=5", "add Orc hp=50"
    )
    events = []
    Run(table.state, Random(1), events.extend).fight()
    weapons = {each.weapon for each in events if isinstance(each, e.Struck)}
    assert weapons - {""} == ({"dagger"} if strikes else set())
