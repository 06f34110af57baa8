"""A story as CSV: a row for each thing that happened, and for each roll."""

import csv
import io
import re
from collections.abc import Iterator

from winded.engine.wording import plain
from winded.saves.export.story import Story

_PLAYERS_COLUMNS = ("fight", "day", "round", "kind", "who", "text")
_COLUMNS = ("action", *_PLAYERS_COLUMNS, "command", "dice", "shown", "total", "target", "success")


def as_csv(story: Story) -> str:
    out = io.StringIO()
    columns = _PLAYERS_COLUMNS if story.for_players else _COLUMNS
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(columns)
    for row in _rows(story):
        writer.writerow(_cell(row.get(column)) for column in columns)
    return out.getvalue()


def _rows(story: Story) -> Iterator[dict[str, object]]:
    for item in story.items:
        when: dict[str, object] = {
            "action": item.action,
            "fight": item.fight or None,
            "day": item.day,
            "round": item.round or None,
        }
        kind = "action" if item.kind == "turn" else item.kind
        yield when | {"kind": kind, "who": item.who, "text": item.text, "command": item.command}
        for who, roll in item.rolls:
            yield when | {
                "kind": "roll",
                "who": who,
                "text": roll.name,
                "dice": roll.dice,
                "shown": roll.shown,
                "total": roll.total,
                "target": roll.target,
                "success": roll.success,
            }


def _cell(value: object) -> object:
    """An apostrophe keeps a spreadsheet from running text as a formula.

    One goes after a semicolon too, which is where much of Europe's spreadsheets split cells.
    """
    if not isinstance(value, str):
        return value
    return re.sub(r"""(^|;)(?=[\s"]*[-+=@])""", r"\1'", plain(value))
