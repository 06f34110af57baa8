"""Powers as version 1 wrote them, in a file or in a log, play as they did."""

import shutil
from pathlib import Path

import pytest
from script import follow, play_on_disk

from winded.engine.views.json_reply import state_json
from winded.saves.bestiary import powers
from winded.saves.campaign import Campaign
from winded.saves.rules import old_powers

FROZEN = Path(__file__).with_name("frozen")
# The results are those of the release of 148e828, which wrote old-powers.jsonl from this script.
SCRIPT = """
    rules powers=on
    pc Brand fighter 3 max=60 ac=12 weapon="silver sword"
    pc Mira mage 5 max=30 slots=20
    pc Ana cleric 4 max=30 slots=20
    add 2 Grub hd=1 hp=9
    add Brute hd=4+1 hp=40
    add Giant hd=5 hp=40
    add Bones hd=1 hp=30 undead
    cast Mira doze at=foes affect=2  # => "Grub 1" conditions=asleep; "Grub 2" conditions=asleep
    unmark foes asleep  # => "Grub 1" conditions=-; "Grub 2" conditions=-
    cast Mira doze at=Brute  # => Brute conditions=asleep
    cast Mira deep doze at=Giant  # => Giant conditions=asleep
    wait 10  # => Brute conditions=asleep
    wait  # => Brute conditions=-; Giant conditions=-
    cast Ana grip at=Brute save=16  # => Brute conditions=held; roll save total=13
    cast Mira grip at=Brute,Grub1,Brand save=1  # => Brand conditions=slowed; roll save total=1
    cast Mira darts at=Giant dmg=1,2  # => Giant hp=37
    cast Mira chill touch at=Giant hit=1  # => Giant hp=37
    cast Mira chill touch at=Giant hit=19 dmg=10 save=20  # => Giant hp=32; roll save total=20
    set Mira hp=10  # => Mira hp=10
    cast Mira chill touch at=Grub1 hit=19 dmg=5 save=1 chance=1  # => Mira hp=11
        # => "Grub 1" hp=4 status=dead; roll save total=1
    cast Mira chill touch at=Bones hit=19 dmg=5 save=1  # => Mira hp=12; Bones hp=25 status=fled
        # => roll save total=1
    kill Brand  # => Brand status=dead conditions=-
    cast Ana mend all at=Brand  # => Brand status=up
    set Brand hp=50  # => Brand hp=50
    mark Brand slowed  # => Brand conditions=slowed
    cast Ana mend all  # => Brand conditions=-; Mira hp=14
    use Brand ring of war  # => Brand conditions=warlike ac=15
    attack Brand Giant hit=19,1 dmg=5  # => Giant hp=21
    attack Giant Brand ranged hit=13  # => Brand hp=50
    damage Brand 4 type=acid  # => Brand hp=50
    damage Brand 4 type=cold  # => Brand hp=48
    use Mira wand of sparks at=Brand dmg=8 save=5  # => Brand hp=42; roll save total=8
    unmark Brand warlike  # => Brand conditions=- ac=12
    use Mira ring of hush  # => Mira conditions=hushed
    cast Mira darts at=Giant  # => refused
    cure Mira 5  # => Mira hp=14
    attack Mira Giant hit=1  # => Mira conditions=-
    use Ana ring of twins affect=2  # => Ana "conditions=twinned ×2"
    attack Giant Ana hit=19  # => Ana "conditions=twinned ×1"
    remove foes
    add Bear hd=1 hp=8 weapon="claw 2 + hug/claw 2 + hug"
    attack Bear Brand hit=19,19  # => Brand hp=36
    add Toad hd=1 hp=8 weapon="bite 1 + gulp"
    attack Toad Mira hit=17  # => Mira hp=13
    attack Toad Mira hit=18  # => Mira hp=12 conditions=gulped
    round  # => Mira hp=10
    round  # => Mira hp=8 status=dead conditions=-
    add Shade hd=1 hp=8 weapon="touch 1 + sap"
    set Brand hp=20  # => Brand hp=20
    attack Shade Brand hit=10 chance=1  # => Brand hp=19 conditions=sapped; roll hit total=12
    attack Shade Brand hit=10 chance=1  # => Brand hp=18; roll hit total=12
    attack Shade Brand hit=10 chance=2  # => Brand hp=17; roll hit total=12
    add Snake hd=1 hp=8 weapon="bite 1 + venom"
    attack Snake Brand hit=19 save=8  # => Brand hp=16; roll save total=12
    remove foes
    add Mould hd=2 hp=12 powers="reek,heat,spores,dread,ash breath"
    fight init=6,1 save=1,20  # => Brand conditions=sapped,afraid; roll save total=20
    attack Brand Mould hit=19 dmg=3 save=1  # => Brand hp=12 conditions=sapped,afraid,sickened
        # => Mould hp=10; roll save total=1
    round init=6,1
    attack Brand Mould hit=1  # => Brand hp=11
    breathe Mould Brand save=20  # => Brand hp=6; roll save total=20
    breathe Mould Brand save=20  # => refused
    end
    remove foes
    add Hydra hd=3 hp=24 regen=1 weapon=1/1/1 powers=hardy,sly
    surprise surprise=4,2  # => Brand conditions=sapped,afraid,sickened,surprised
        # => Ana "conditions=twinned ×1,surprised"
    fight init=3,2  # => roll init total=4
    damage Hydra 10  # => Hydra hp=14
    damage Hydra 1 type=lightning  # => Hydra hp=15
    attack Hydra Ana hit=1,1,1  # => Ana conditions=surprised; roll hit total=3
    use Hydra wand of sparks at=Hydra dmg=2 save=11  # => roll save total=13
    save Hydra spells save=10  # => roll save total=11
    cast Hydra darts at=Ana dmg=1,1  # => Ana hp=28
    round init=3,2  # => Brand conditions=sapped,afraid,sickened; Ana conditions=-
    round init=3,2  # => Hydra hp=16
    damage Hydra 40 rises=1  # => Hydra hp=0 status=dead
    round init=3,2  # => Hydra hp=1 status=up
"""


@pytest.fixture
def write(home, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    home.mkdir()
    return lambda text: (home / "powers.toml").write_text(text, "utf-8")


def test_every_field_in_a_file(write, home):
    write((FROZEN / "old-powers.toml").read_text("utf-8"))
    assert powers.warning() == ""
    play_on_disk(SCRIPT, home / "log.jsonl")


def test_every_field_in_a_log_that_is_corrected(tmp_path):
    """Every later action is decided again, from the log's own copies of the powers."""

    def course(history):
        states = (state_json(history.state_at(at)) for at in range(len(history.actions) + 1))
        keys = ("name", "hp", "status", "conditions", "ac", "level", "str")
        return [[[one[key] for key in keys] for one in each["combatants"]] for each in states]

    with Campaign(shutil.copy(FROZEN / "old-powers.jsonl", tmp_path)) as campaign:
        before = course(campaign.history)
        for number in (2, 3, 4):
            reply = campaign.run(f"fix {number} cha=11")
            assert (reply["ok"], reply["dropped"]) == (True, [])
        assert course(campaign.history) == before
        follow("attack Hydra Ana hit=19 force  # => Ana hp=27", campaign.run)


def test_like_starts_from_one_of_ours(write, home):
    write("""
        version = 1
        [[spell]]
        name = "great sleep"
        like = "sleep"
        max_hd = 8
        hit_dice = "20"
        [[power]]
        name = "lurking"
        like = "troll's regeneration"
        regenerates_after = 1
        unseen = true
    """)
    script = """
        pc Mira mage 5 hp=20
        add Giant hd=8 hp=40 regen=2 powers=lurking
        add Bones hd=1 undead
        cast Mira great sleep at=foes  # => Giant conditions=asleep; Bones conditions=-
        damage Giant 10
        round                          # => Giant hp=32
        damage Giant 40 rises=2        # => roll rises dice=2d6
    """
    play_on_disk(script, home / "log.jsonl")
    assert "unseen" in powers.book()["lurking"].tags


def test_a_spider_in_an_old_log_does_not_throw_its_webs():
    old = {"name": "webs", "kind": "web", "effects": [{"do": "say", "say": "Stuck."}]}
    assert old_powers.power(old)["tags"] == ["web", "situational"]
