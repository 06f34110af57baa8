"""Whatever is typed, only a result or a refusal comes of it."""

import os
import re
from contextlib import suppress
from random import Random

import pytest
from commands import ACTIONS, CORRECTIONS, OPENING, STEPS, random_line
from trials import Findings, mutated, seeds

from winded.engine.language.verbs import VERBS
from winded.engine.refusal import Refusal
from winded.engine.rules.hp_models import MODELS
from winded.saves import log
from winded.saves.campaign import Campaign
from winded.saves.log import copies

NUMBERS = ["0", "00", "1", "-1", "200", "201", "1000", "1001", "1000000", "1000001", "9" * 5000]
DICE = ["7", "d6", "2d4+1", "1d8+1d6-1", "4d6kh3", "3d6kl1", "d%", "2d6x10", "9-1d4", "1d3/1d6"]
DICE_PIECES = [*"d%khlx*×+-−/., ()0123456789²٣½", "kh", "kl", *NUMBERS, *DICE]
PIECES = [*"\"'“’=,#*?[]\\%{}\t\0\x1b\u2028\u200b\udcffßİ🗡", " none ", " force ", *DICE_PIECES]
DICE_USES = (
    "roll {}", "damage Brok {}", "heal Brand {}", "cure Brand {}", 'set Brok weapon="{}"',
    'attack Brand Brok with="{}" force', "attack Brok Brand force", "add {} Rat",
    'set Brok hd="{}"',
    "damage Brand {} crit vs=spells half", "set Brand,Brok status=up hp=5", "remove rat*",
)  # fmt: skip


def odd_dice(rng):
    return rng.choice(DICE_USES).format(mutated(rng, rng.choice(DICE), DICE_PIECES))


def odd_command(rng):
    line, other = (random_line(rng, ACTIONS + CORRECTIONS * 3 + STEPS) for _ in range(2))
    match rng.randrange(6):
        case 0:
            return mutated(rng, line, PIECES)
        case 1:
            return re.sub(r"\d+", lambda found: rng.choice([found[0], *NUMBERS]), line)
        case 2:
            return f"{line} {rng.choice(other.split())}"
        case 3:
            return f"{rng.choice(list(VERBS))} {line.partition(' ')[2]}"
        case 4:
            return re.sub(r"(?<==)\S+", lambda _: rng.choice(["", *PIECES, *other.split()]), line)
    return line


@pytest.mark.parametrize("odd_line", [odd_dice, odd_command])
def test_only_a_result_or_a_refusal(odd_line, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    monkeypatch.chdir(tmp_path)  # for `load`
    path, findings = tmp_path / "log.jsonl", Findings()
    for seed in seeds(quick=8):
        rng = Random(seed)
        with Campaign(path, seed) as campaign:
            for line in (f"rules {rng.choice(list(MODELS))}", *OPENING):
                campaign.do(line)
            for _ in range(50):
                line = odd_line(rng)
                with findings.trying((seed, line)):
                    with suppress(Refusal):
                        campaign.preview(line)
                    size, reply = path.stat().st_size, campaign.run(line)
                    if not reply["ok"]:
                        assert path.stat().st_size == size
                        assert "Not saved" not in reply["error"]
                        raise Refusal(reply["error"])
            with findings.trying((seed, "read again")):
                reader = log.read(path)
                assert (reader.fault, reader.history.state) == (None, campaign.history.state)
                try:  # Nothing that Winded wrote itself may be taken for a slip in editing.
                    copies.copy_edited(path, tmp_path / f"{seed}.jsonl")
                except Refusal as refusal:
                    raise AssertionError(refusal) from None
                (tmp_path / f"{seed}.jsonl").unlink()
        path.unlink()
    findings.verify()
