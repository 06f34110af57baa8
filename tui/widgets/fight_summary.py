"""A campaign's fights, and how one of them went."""

from rich.cells import cell_len

from winded.engine.views.review import Course, PastFight, Summary
from winded.engine.wording import counted
from winded.tui.widgets.text import Line, block_of, padded, wrap


def fight_row(fight: PastFight) -> Line:
    return [
        (f"{fight.number:>3} ", "dim"),
        (f"Day {fight.day:<4} {counted(fight.rounds, 'round'):<10}", ""),
        (f"{fight.outcome:<11}", {"won": "good", "lost": "bad"}.get(fight.outcome, "warn")),
        (fight.who, ""),
    ]


def _chart(courses: tuple[Course, ...], column: int, width: int, tall: int) -> list[Line]:
    """A row of columns each: at the start, then after each round. A long fight is sampled."""
    lines: list[Line] = []
    for course in courses:
        points, cell = _sampled(len(course.health), width - column - 14)
        health = [course.health[at] for at in points]
        shares = [each[0] / each[1] if each else 0.0 for each in health]
        known = [each for each in course.health if each]
        for row in reversed(range(tall)):
            line = [(f" {padded(course.name * (not row), column)} ", "")]
            for share in shares:
                # Full health stops short of the top, to leave a gap under the row above.
                eighths = max(round(share * (8 * tall - 2)), share > 0) - 8 * row
                block = block_of(eighths) if row or share > 0 else "·"
                role = "good" if share > 0.5 else "warn" if share > 0.25 else "bad"
                line.append(((block * max(1, cell - 1)).ljust(cell), role))
            ends = f" {known[0][0]} → {known[-1][0]}" if known and not row else ""
            lines.append([*line, (ends, "dim")])
    return lines


def _sampled(count: int, room: int) -> tuple[list[int], int]:
    room = max(2, room)
    if count <= room:
        return list(range(count)), min(5, room // count)
    return [at * (count - 1) // (room - 1) for at in range(room)], 1


def summary_lines(fight: PastFight, summary: Summary, width: int) -> list[Line]:
    names = [*fight.sides, *(each.name for each in summary.tallies)]
    column = min(20, max(8, *map(cell_len, names), 0))
    points, cell = _sampled(
        len(summary.sides[0].health) if summary.sides else 1, width - column - 14
    )
    axis = "".join(f"{at:<{cell}}" for at in points) if cell > 2 else f"0 to {fight.rounds}"
    lines = [
        *wrap(
            [(f" Day {fight.day}: {fight.who}. ", ""), (fight.outcome.capitalize(), "title")],
            width,
            1,
        ),
        [(f" {'Round':<{column}} {axis}", "dim")],
        *_chart(summary.sides, column, width, tall=2),
        *_chart(summary.pcs, column, width, tall=1),
        [(" Health is what zones measure: hit points, with any pool; or FP.", "dim")],
        [(" Closest call: ", "dim"), (str(summary.closest or "none"), "")],
        [(f" {'':<{column}} {'dealt':>6} {'taken':>6}  spent", "dim")],
    ]
    for each in summary.tallies:
        spent = f"{each.spent} {each.currency}" * bool(each.spent)
        figures = f" {padded(each.name, column)} {each.dealt:>6} {each.taken:>6}  {spent:<13}"
        lines.append([(figures, ""), (each.status * (each.status != "up"), "dim")])
    return lines
