"""A story as Markdown, or as CSV."""

import csv
import html
import io
import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from winded.engine.wording import listed, plain
from winded.saves.export.story import Account, Story, StoryItem

_MARKUP = re.compile(r"[\\`*_\[\]|#~$]|^[-+=]|(?<=\d)[.)](?= )")
_PLAYERS_COLUMNS = ("fight", "day", "round", "kind", "who", "text")
_COLUMNS = ("action", *_PLAYERS_COLUMNS, "command", "dice", "shown", "total", "target", "success")


def paragraphs(beats: list[StoryItem]) -> Iterator[tuple[StoryItem, str]]:
    """Beats as prose. Changes of state share a paragraph, gathered by how they now look."""
    for kind, run in groupby(beats, lambda beat: beat.kind):
        group = list(run)
        if kind != "state":
            yield from ((beat, beat.text) for beat in group)
            continue
        looks: dict[str, list[str]] = {}
        for name, look in {beat.who: beat.text for beat in group}.items():
            looks.setdefault(look, []).append(name)
        told = (f"{listed(names, most=len(names))}: {look}." for look, names in looks.items())
        yield group[0], " ".join(told)


def health_table(account: Account) -> list[tuple[str, ...]]:
    if not account.plots:
        return []
    rounds = (f"Round {number}" for number in range(1, len(account.plots[0].points)))
    rows = ((plot.name, *(p[1] if p else "" for p in plot.points)) for plot in account.plots)
    return [("Health", "Start", *rounds), *rows]


def as_markdown(story: Story) -> str:
    blocks = [f"# {_text(story.title)}"]
    for title, account, passages in story.chapters():
        blocks += [f"## {title}", _text(account.about) if account else ""]
        for heading, beats in passages:
            blocks.append(heading and f"### {heading}")
            for beat, words in paragraphs(beats):
                number = f"**{beat.action}** " if beat.action else ""
                blocks.append(("> " if beat.kind == "line" else number) + _text(words))
        if account:
            blocks += ["### How it went", _table(health_table(account)), _table(account.tallies)]
            blocks.append(_text(account.closest))
    return "\n\n".join(filter(None, blocks)) + "\n"


def _text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", html.escape(plain(text).strip(), quote=False))


def _table(rows: Sequence[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(map(_text, row))} |" for row in rows]
    return "\n".join([lines[0], "|" + "---|" * len(rows[0]), *lines[1:]]) if rows else ""


def as_csv(story: Story) -> str:
    out = io.StringIO()
    columns = _PLAYERS_COLUMNS if story.for_players else _COLUMNS
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(columns)
    for row in _rows(story):
        writer.writerow(_cell(row.get(column)) for column in columns)
    return out.getvalue()


def _rows(story: Story) -> Iterator[dict[str, object]]:
    for beat in story.beats:
        when: dict[str, object] = {
            "action": beat.action,
            "fight": beat.fight or None,
            "day": beat.day,
            "round": beat.round or None,
        }
        kind = "action" if beat.kind == "turn" else beat.kind
        yield when | {"kind": kind, "who": beat.who, "text": beat.text, "command": beat.command}
        for who, roll in beat.rolls:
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
