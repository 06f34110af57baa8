"""`winded import`: files of stat blocks, into the user's bestiary."""

import glob
import os
from argparse import Namespace
from pathlib import Path

from winded.engine.refusal import Refusal
from winded.engine.wording import counted
from winded.saves.bestiary import importers
from winded.saves.bestiary.bestiary import Bestiary, ImportResult
from winded.saves.files import read_text
from winded.tui.cli.output import say, say_json, warn


def main(args: Namespace) -> int:
    """Every file is read before anything is saved, so a refusal changes nothing."""
    paths = [path for argument in args.files for path in _expanded(argument)]
    blocks = [block for path in paths for block in _read(path)]
    if args.dry_run:
        _print(blocks, [""] * len(blocks), "nothing saved", args.json)
        return 0
    bestiary = Bestiary()
    results = bestiary.keep(block.entry() for block in blocks)
    saved = [result for result in results if result.saved]
    remarks = [_remark(result) for result in results]
    _print(blocks, remarks, f"{len(saved):,} added to {bestiary.path}", args.json)
    for problem in bestiary.problems:
        warn(problem)
    return 0


def _expanded(path: Path) -> list[Path]:
    """The files that `*` and `?` stand for, since no shell on Windows looks them up for us."""
    if os.path.lexists(path) or not set("*?") & set(str(path)):
        return [path]
    pattern = str(path).replace("[", "[[]")  # A bracket is only ever part of a name.
    found = sorted(glob.glob(pattern))  # noqa: PTH207 (Path.glob takes in hidden files)
    if not found:
        raise Refusal(f"No file matches {path}.")
    return [Path(name) for name in found]


def _remark(result: ImportResult) -> str:
    """What follows a monster's summary. One that was simply saved needs nothing."""
    if not result.saved:
        return " (already there)"
    if result.earlier_name:
        return f" (saved; the earlier is now {result.earlier_name})"
    return ""


def _print(blocks: list[importers.StatBlock], remarks: list[str], done: str, as_json: bool) -> None:
    if as_json:
        for block in blocks:
            say_json(block.json())
        return
    for block, remark in zip(blocks, remarks, strict=True):
        say(block.summary() + remark)
        for warning in block.warnings:
            say(f"  ! {warning}")
    say(f"{counted(len(blocks), 'monster')} read, {done}.")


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
