"""Lines of styled text, and boxes of them. Users' text is a plain span, and never markup."""

import re
from collections.abc import Iterable, Sequence

from rich.cells import cell_len, chop_cells, set_cell_size

# Text, and its role in winded.tcss: "" is ordinary, and a second role gives the background.
Span = tuple[str, str]
Line = list[Span]

GLUE = "\N{NO-BREAK SPACE}"  # a space at which `wrap` does not break


def width_of(line: Line) -> int:
    return cell_len(text_of(line))


def text_of(line: Line) -> str:
    return "".join([text for text, _ in line])


def padded(text: str, width: int) -> str:
    """Exactly that wide. A name that is cut keeps its number: "Barrow H… 2"."""
    if cell_len(text) <= width:
        return set_cell_size(text, width)
    number = re.search(r" \d{1,3}$", text)
    tail = f"…{number[0]}" if number and width > 6 else "…"
    return set_cell_size(text, max(0, width - len(tail))) + tail[:width]


def fit(line: Line, width: int) -> Line:
    """Exactly that wide."""
    spare = width - width_of(line)
    if spare >= 0:
        return [*line, (" " * spare, "")] if spare else line
    cut: Line = []
    room = width - 1
    for text, role in line:
        if cell_len(text) > room:
            return [*cut, (set_cell_size(text, room) + "…", role)] if width > 0 else []
        cut.append((text, role))
        room -= cell_len(text)
    return cut


def spread(left: Line, right: Line, width: int) -> Line:
    """One at each end. The left one gives way."""
    room = max(0, width - width_of(right))
    return fit([*fit(left, room), *right], width)


def wrap(line: Line, width: int, indent: int = 0, most: int | None = None) -> list[Line]:
    """Broken at spaces into at most `most` lines, those after the first indented."""
    if width_of(line) <= width:
        return [line]
    indent = min(indent, width // 2)
    lines: list[Line] = [[]]
    used = 0
    for text, role in line:
        for found in re.finditer(r"[^ ]+ *| +", text):
            for word in chop_cells(found[0], max(2, width - indent)):
                if used + cell_len(word.rstrip(" ")) > width:
                    if len(lines) == most:
                        return [*lines[:-1], fit([*lines[-1], (word + " " * width, role)], width)]
                    lines.append([(" " * indent, "")])
                    used = indent
                word = word if used + cell_len(word) <= width else word.rstrip(" ")
                lines[-1].append((word.replace(GLUE, " "), role))
                used += cell_len(word)
    return lines


def wrap_all(lines: Iterable[Line], width: int, indent: int = 2) -> list[Line]:
    return [part for line in lines for part in wrap(line, width, indent)]


def on(line: Line, background: str, width: int) -> Line:
    return [(text, f"{role or 'plain'} {background}") for text, role in fit(line, width)]


def bar(left: float, most: float, width: int, inner: int | None = None) -> str:
    """Whatever is above 0 shows, and only what is full looks full."""

    def cells(value: float) -> int:
        if value <= 0 or most <= 0:
            return 0
        return width if value >= most else min(max(1, round(value * width / most)), width - 1)

    solid = cells(left if inner is None else inner)
    return ("▆" * solid).ljust(cells(left), "▃").ljust(width, "▁")


def block_of(eighths: int) -> str:
    """One cell of an upright bar."""
    return " ▁▂▃▄▅▆▇█"[max(0, min(8, eighths))]


def box(
    title: str, lines: Sequence[Line], width: int, height: int, focus: bool = False, foot: str = ""
) -> list[Line]:
    """A pane. The one with the keys has a heavy frame."""
    if width < 4 or height < 3:
        return [fit(line, width) for line in filled(lines, height)]
    a, b, c, d, across, down = "┏┓┗┛━┃" if focus else "╭╮╰╯─│"
    edge, inside = "focus" if focus else "edge", width - 2
    title = padded(f" {title} ", min(inside, cell_len(title) + 2))
    foot = padded(f" {foot} ", min(inside, cell_len(foot) + 2)) if foot else ""
    return [
        [(a, edge), (title, "title"), (across * (inside - cell_len(title)) + b, edge)],
        *([(down, edge), *fit(line, inside), (down, edge)] for line in filled(lines, height - 2)),
        [(c + across * (inside - cell_len(foot)), edge), (foot, "dim"), (d, edge)],
    ]


def filled(lines: Sequence[Line], height: int) -> list[Line]:
    return [*lines[: max(0, height)], *([] for _ in range(height - len(lines)))]


def beside(left: Sequence[Line], right: Sequence[Line]) -> list[Line]:
    return [[*combatant, *other] for combatant, other in zip(left, right, strict=True)]


def more(above: int, below: int) -> str:
    return "  ".join(f"{arrow} {n} more" for arrow, n in (("↑", above), ("↓", below)) if n > 0)


def hints(pairs: Iterable[tuple[str, str]], width: int) -> Line:
    """As many keys as fit, and always the last."""
    *some, last = ([(f" {key}", "key"), (f" {does} ", "dim")] for key, does in pairs)
    line: Line = []
    for each in some:
        if width_of(line + each + last) <= width:
            line += each
    return line + last
