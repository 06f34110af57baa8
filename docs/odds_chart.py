"""Remakes odds.svg, and the table in odds.md: python docs/odds_chart.py"""

import re
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from winded.engine.odds.figures import figures
from winded.engine.odds.trial import Trial
from winded.saves.campaign import Campaign
from winded.tui.odds_workers import Simulation
from winded.tui.widgets.odds import chance
from winded.tui.widgets.text import text_of

RUNS, FIGHTS, SEED = 2000, 5, 1
# Each one's hit die comes last: under the book's models they have its mean for every level.
PARTY = (
    ("Brand fighter", "ac=2 str=16 weapon=1d8", 8),
    ("Ana cleric", "ac=4", 6),
    ("Pip thief", "ac=7", 4),
    ("Mira mage", "weapon=1d4", 4),
)
FOES = {
    1: ("3 orcs", "add 3 orc hp=5"),
    5: ("2 ogres", "add 2 ogre hp=19"),
    9: ("3 ogres", "add 3 ogre hp=19"),
}
# Colour, and a dash pattern for those who cannot tell the colours apart.
PENS = (("#444444", "none"), ("#0072b2", "8 4"), ("#d55e00", "2 3"), ("#009e73", "10 3 2 3"))
ROWS = {"win": "Wins them all", "no_deaths": "Wins them all, and no PC dies"}
LEFT, TOP, WIDE, TALL, ACROSS, DOWN = 56, 100, 220, 150, 270, 225


def compare(level):
    party = [
        f"pc {who} {level} {stats} hp={-(-level * (die + 1) // 2)}" for who, stats, die in PARTY
    ]
    with TemporaryDirectory() as folder, Campaign(Path(folder, "log.jsonl")) as campaign:
        campaign.do([*party, FOES[level][1]])
        trial = Trial(campaign.history.state, SEED, RUNS, compare=True, fights=FIGHTS)
    with closing(Simulation(trial)) as simulation:
        while not simulation.finished:
            simulation.poll(1)
    return {model: figures(trial, tally) for model, tally in simulation.tallies.items()}


def table(levels):
    lines = [
        "| level | model | wins | a PC dies | injury or ability loss | rounds | wins three |",
        "|---" * 7 + "|",
    ]
    for level, models in levels.items():
        for model, odds in models.items():
            # No model's own zero rule brings both.
            lasting = max(odds.any_pc["injured"], odds.any_pc["loses_ability"], key=times)
            *first, third = (
                text_of(chance(each)).strip()
                for each in (
                    odds.results["win"],
                    odds.any_pc["dies"],
                    lasting,
                    odds.fights[2]["win"],
                )
            )
            cells = (str(level), f"`{model}`", *first, f"{odds.rounds:.1f}", third)
            lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"


def times(of):
    return of.times


def text(x, y, words, anchor="middle", more=""):
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}"{more}>{words}</text>'


def stroke(points, colour, dashes="none", width=2):
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return (
        f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width}"'
        f' stroke-dasharray="{dashes}"/>'
    )


def panel(left, top, title, models, key):
    def at(fight, share):
        return left + WIDE * (fight - 1) / (FIGHTS - 1), top + TALL * (1 - share)

    yield text(left + WIDE / 2, top - 10, title)
    for share in (0, 0.25, 0.5, 0.75, 1):
        yield stroke([at(1, share), at(FIGHTS, share)], "#dddddd", width=1)
        yield text(left - 8, at(1, share)[1] + 4, f"{share:.0%}", "end", ' font-size="11"')
    for fight in range(1, FIGHTS + 1):
        yield text(at(fight, 0)[0], top + TALL + 17, fight)
    for odds, (colour, dashes) in zip(models.values(), PENS, strict=True):
        chances = list(enumerate((each[key] for each in odds.fights), 1))
        yield stroke([at(fight, each.share) for fight, each in chances], colour, dashes)
        for fight, each in chances:
            yield stroke([at(fight, end) for end in each.interval], colour, width=5)


def chart(levels):
    width, height = LEFT + 3 * ACROSS - 26, TOP + 2 * DOWN - 20
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"'
        ' font-family="sans-serif" font-size="13">',
        "<title>Survival against the number of fights, under each hit point model</title>",
        f'<rect width="{width}" height="{height}" fill="white"/>',
    ]
    for place, (model, pen) in enumerate(zip(levels[1], PENS, strict=True)):
        x = LEFT + 60 + 170 * place
        parts += [stroke([(x, 22), (x + 40, 22)], *pen), text(x + 48, 26, model, "start")]
    for row, (key, heading) in enumerate(ROWS.items()):
        top = TOP + row * DOWN
        parts.append(text(16, top - 34, heading, "start", ' font-weight="bold" font-size="15"'))
        for column, (level, models) in enumerate(levels.items()):
            title = f"Level {level} against {FOES[level][0]}"
            parts += panel(LEFT + column * ACROSS, top, title, models, key)
    foot = f"Fights running, with a rest between. Upright marks: 95% intervals of {RUNS:,} runs."
    return "\n".join([*parts, text(width / 2, height - 12, foot), "</svg>\n"])


if __name__ == "__main__":
    found = {level: compare(level) for level in FOES}
    page = Path(__file__).with_name("odds.md")
    page.with_suffix(".svg").write_text(chart(found), "utf-8")
    old = page.read_text("utf-8")
    page.write_text(re.sub(r"\| level .*\n(\|.*\n)*", table(found), old), "utf-8")
