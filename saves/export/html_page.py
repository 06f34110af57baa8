"""A story as one page that needs nothing else, with its charts in SVG."""

import html
from collections.abc import Iterator, Sequence

from winded.engine.wording import plain
from winded.saves.export.markdown import health_table, paragraphs
from winded.saves.export.story import Account, Plot, Story

_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { --paper: #faf6ec; --ink: #26201a; --dim: #6b5f4e; --rule: #dcd2bd;
  --party: #22628f; --foes: #a8402a; color-scheme: light dark }
@media screen and (prefers-color-scheme: dark) {
  :root { --paper: #14110e; --ink: #f3ead8; --dim: #b3a68f; --rule: #43392d;
    --party: #86bde6; --foes: #f29a83 } }
body { max-width: 50rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere;
  font: 1.05rem/1.5 "Iowan Old Style", "Palatino Linotype", Palatino, Charter, Georgia, serif;
  color: var(--ink); background: var(--paper) }
h1 { font-size: 2.2rem; line-height: 1.15 }
h2 { margin: 2.5rem 0 .6rem; border-bottom: 3px double var(--rule) }
h3 { margin: 1.5rem 0 .4rem; font-size: .8rem; letter-spacing: .14em; text-transform: uppercase }
p, blockquote { margin: .4rem 0 }
blockquote { padding-left: .9rem; border-left: 3px solid var(--rule); font-style: italic }
h3, small, summary, .state { color: var(--dim) }
.plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(14rem, 1fr));
  gap: 1rem 2rem; margin: 1rem 0 }
figure { margin: 0; color: var(--foes); break-inside: avoid }
figure.party { color: var(--party) }
figcaption { display: flex; align-items: baseline; gap: .6em; font-weight: bold }
figcaption small { font-weight: normal; white-space: nowrap }
svg text { font-size: 11px; fill: var(--dim) }
svg line { stroke: var(--rule) }
svg polyline { fill: none; stroke: currentColor; stroke-width: 2; stroke-linejoin: round }
svg polygon { fill: currentColor; opacity: .14 }
svg circle { fill: currentColor }
.table { overflow-x: auto; margin: 1rem 0 }
table { border-collapse: collapse; font-size: .95rem; overflow-wrap: normal }
th, td { padding: .2rem 1.2rem .2rem 0; text-align: left; border-bottom: 1px solid var(--rule) }
</style>"""
_WIDTH, _HEIGHT = 260, 122
_TOP, _BOTTOM, _RIGHT = 8, 102, 250


def as_html(story: Story) -> str:
    return "\n".join(_page(story)) + "\n"


def _text(text: str) -> str:
    return html.escape(plain(text))


def _page(story: Story) -> Iterator[str]:
    yield f"{_HEAD}\n<title>{_text(story.title)}</title>\n<h1>{_text(story.title)}</h1>"
    for title, account, passages in story.chapters():
        yield f"<h2>{title}</h2>"
        if account:
            yield f"<p>{_text(account.about)}</p>"
        for heading, beats in passages:
            if heading:
                yield f"<h3>{heading}</h3>"
            for beat, words in paragraphs(beats):
                if beat.kind == "line":
                    yield f"<blockquote>{_text(words)}</blockquote>"
                else:
                    number = f"<small>{beat.action}</small> " if beat.action else ""
                    yield f'<p class="{beat.kind}">{number}{_text(words)}</p>'
        if account and account.plots:
            yield from _account(account, story.scale)
    yield "</html>"


def _account(account: Account, scale: Sequence[str]) -> Iterator[str]:
    yield '<h3>Health by round</h3>\n<div class="plots">'
    yield from (_figure(plot, scale) for plot in account.plots)
    yield f"</div>\n<details><summary>As a table</summary>{_table(health_table(account))}</details>"
    if account.tallies:
        yield _table(account.tallies)
    if account.closest:
        yield f"<p>{_text(account.closest)}</p>"


def _table(rows: Sequence[Sequence[str]]) -> str:
    def row(cells: Sequence[str], tag: str) -> str:
        return f"<tr>{''.join(f'<{tag}>{_text(cell)}</{tag}>' for cell in cells)}</tr>"

    body = "\n".join([row(rows[0], "th"), *(row(cells, "td") for cells in rows[1:])])
    return f'<div class="table"><table>\n{body}\n</table></div>'


def _figure(plot: Plot, scale: Sequence[str]) -> str:
    """A small chart each: in one big chart, all who are unhurt would lie on the same line."""
    left, rounds = 12 + 6 * max(map(len, scale)), len(plot.points) - 1

    def x(number: int) -> str:
        return f"{left + (_RIGHT - left) * number / max(1, rounds):.0f}"

    def y(height: float) -> str:
        return f"{_BOTTOM - (_BOTTOM - _TOP) * height:.0f}"

    parts = []
    for step, label in enumerate(scale):
        at = y(step / (len(scale) - 1))
        parts.append(f'<line x1="{left}" x2="{_RIGHT}" y1="{at}" y2="{at}"/>')
        if label:
            parts.append(f'<text x="{left - 7}" y="{at}" dy="4" text-anchor="end">{label}</text>')
    for number in range(0, rounds + 1, rounds // 7 + 1):
        where = f'x="{x(number)}" y="{_HEIGHT - 4}" text-anchor="middle"'
        parts.append(f"<text {where}>{number or 'start'}</text>")
    points = [(x(number), y(p[0]), p[1]) for number, p in enumerate(plot.points) if p]
    path = " ".join(f"{px},{py}" for px, py, _ in points)
    parts.append(f'<polygon points="{points[0][0]},{_BOTTOM} {path} {points[-1][0]},{_BOTTOM}"/>')
    parts.append(f'<polyline points="{path}"/>')
    parts += (f'<circle cx="{a}" cy="{b}" r="3"><title>{c}</title></circle>' for a, b, c in points)
    name = _text(plot.name)
    return (
        f'<figure class="{"party" if plot.party else "foes"}">'
        f"<figcaption>{name} <small>{points[-1][2]}</small></figcaption>"
        f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{name}: health by round">'
        f"{''.join(parts)}</svg></figure>"
    )
