"""`winded import`: files of stat blocks, into the user's bestiary."""

from argparse import Namespace
from pathlib import Path

from winded.engine.refusal import Refusal
from winded.engine.wording import counted
from winded.saves.bestiary import importers
from winded.saves.bestiary.bestiary import Bestiary
from winded.saves.files import read_text
from winded.tui.cli.output import say, say_json, warn


def main(args: Namespace) -> int:
    """Every file is read before anything is saved, so a refusal changes nothing."""
    blocks = [block for path in args.files for block in _read(path)]
    bestiary = Bestiary()
    fates = [""] * len(blocks) if args.dry_run else bestiary.keep(b.entry() for b in blocks)
    for block, fate in zip(blocks, fates, strict=True):
        if args.json:
            say_json(block.json())
            continue
        say(block.summary() + (f" ({fate})" if fate not in ("", "saved") else ""))
        for warning in block.warnings:
            say(f"  ! {warning}")
    if not args.json:
        saved = sum(fate.startswith("saved") for fate in fates)
        done = "nothing saved" if args.dry_run else f"{saved:,} added to {bestiary.path}"
        say(f"{counted(len(blocks), 'monster')} read, {done}.")
    for problem in () if args.dry_run else bestiary.problems:
        warn(problem)
    return 0


def _read(path: Path) -> list[importers.StatBlock]:
    text = read_text(path)
    try:
        blocks = importers.read(text)
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from None
    if not blocks:
        raise Refusal(
            f"{path} has no stat block. One looks like `Bog Hound: AC 6, HD 2, Att bite 1d6, ML 8`."
        )
    return blocks
