"""Z2–Z5."""

import pytest
from script import play
from table import Table


@pytest.mark.parametrize(
    ("most", "zones"),
    [(1, "1"), (2, "41"), (6, "443221"), (7, "4433221"), (8, "44332211"), (14, "44433332221111")],
)
def test_z2_the_zones(most, zones):
    table = Table(f"pc Ann fighter hp={most}")
    found = [table.do(f"set Ann hp={hp}")["Ann"]["zone"] for hp in range(1, most + 1)]
    assert found == list(map(int, zones))
    assert table.do("damage Ann 99")["Ann"]["zone"] is None


def test_z3_what_is_measured():
    play("""
        pc Ann fighter 2 hp=20 rules=wounds
        pc Bo fighter 2 rules=reserve-pool
        damage party 10   # => Ann hp=19 fp=10 zone=3; Bo hp=10 reserves=0 zone=3
    """)


def test_z4_kinds_of_blow():
    play("""
        pc Ann fighter hp=14
        add Orc
        attack Orc Ann hit=2   # => Ann blow=miss
        damage Ann 3           # => Ann blow=minor
        damage Ann 1           # => Ann blow=serious zone=2
        set Ann hp=1
        damage Ann 1           # => Ann blow=serious
    """)


def test_z5_danger():
    play("""
        pc Ann fighter hp=9
        add Bear hp=9 weapon=1d4/1d4/1d6
        fight
        attack Bear Ann hit=2,2,2   # => Ann told_zone=1
        damage Ann 1                # => Ann zone=1 told_zone=4 blow=minor
        rules danger=off            # => Ann told_zone=1
        rules danger=average
        set Bear weapon=2d6+1       # => Ann told_zone=1
        rules danger=max            # => Ann told_zone=4
        add Rat weapon=1d2
        damage Ann 0 by=Rat         # => Ann told_zone=4
        damage Bear 9               # => Ann told_zone=1
        undo
        end                         # => Ann told_zone=1
        fight                       # => Ann told_zone=1
    """)
