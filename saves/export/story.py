"""A campaign as a story, ready for any format; and the referee's telling of it."""

from itertools import groupby
from typing import Literal

from msgspec import Struct

from winded.engine.history.history import History
from winded.engine.model import events as e
from winded.engine.model.entries import Action
from winded.engine.model.evolve import replay
from winded.engine.model.sheet import PARTY
from winded.engine.model.state import State
from winded.engine.views import review
from winded.engine.views.players import side_title
from winded.engine.views.sentences import Names, sentence
from winded.engine.wording import counted

_PASSING_THE_TURN = (e.TurnBegan, e.RoundBegan, e.InitiativeSet, e.Rolled)


class StoryItem(Struct, frozen=True):
    # "turn" is an action that only passes the turn, and "state" is how someone now looks.
    kind: Literal["action", "turn", "line", "state"]
    fight: int  # 0 between fights
    day: int
    round: int
    who: str
    text: str
    # The rest are for the referee alone.
    action: int | None = None
    command: str = ""
    rolls: tuple[tuple[str, e.Rolled], ...] = ()  # each with its roller's name


class Plot(Struct, frozen=True):
    """Someone's health at the start of a fight and after each round: a height, and its label."""

    name: str
    party: bool
    points: tuple[tuple[float, str] | None, ...]


class Account(Struct, frozen=True):
    """One fight, looked back on."""

    about: str
    plots: tuple[Plot, ...]
    tallies: tuple[tuple[str, ...], ...] = ()  # a table, its heading first
    closest: str = ""


class Story(Struct, frozen=True):
    title: str
    for_players: bool
    scale: tuple[str, ...]  # what the plots' heights mean, at even steps from 0 to 1
    beats: list[StoryItem]
    fights: dict[int, Account]  # by number

    def chapters(self) -> list[tuple[str, Account | None, list[tuple[str, list[StoryItem]]]]]:
        """Each fight and each time between: its title, its account, its beats under headings."""
        found = []
        for fight, group in groupby(self.beats, lambda beat: beat.fight):
            beats = list(group)
            first, last = beats[0].day, beats[-1].day
            days = f"Day {first}" if first == last else f"Days {first} to {last}"
            passages = [
                (heading if fight or first != last else "", list(passage))
                for heading, passage in groupby((b for b in beats if b.kind != "turn"), _heading)
            ]
            title = f"Fight {fight}, day {first}" if fight else days
            found.append((title, self.fights.get(fight), passages))
        return found

    def only(self, fight: int) -> "Story":
        beats = [beat for beat in self.beats if beat.fight == fight]
        return Story(self.title, self.for_players, self.scale, beats, {fight: self.fights[fight]})


def _heading(beat: StoryItem) -> str:
    return f"Round {beat.round}" if beat.fight else f"Day {beat.day}"


def referees_story(history: History, title: str) -> Story:
    fights = review.fights(history)
    fight_at = {at: fight for fight in fights for at in range(fight.first, fight.last + 1)}
    beats, state = [], State()
    for at, action in enumerate(history.actions):
        state = replay(state, action.events)
        if fight := fight_at.get(at):
            when = fight.number, fight.day, state.round or fight.rounds
        else:
            when = 0, state.day, 0
        if not action.dropped:
            beats += _beats(action, when, history.name_of)
    accounts = {fight.number: _account(history, fight) for fight in fights}
    return Story(title, False, ("0", "", "half", "", "full"), beats, accounts)


def _beats(action: Action, when: tuple[int, int, int], name_of: Names) -> list[StoryItem]:
    events = action.events
    turn = any(isinstance(event, e.TurnBegan) for event in events) and all(
        isinstance(event, _PASSING_THE_TURN) for event in events
    )
    deed = StoryItem(
        "turn" if turn else "action",
        *when,
        who="",
        text=sentence(action, name_of),
        action=action.number,
        command=action.text,
        rolls=tuple(
            (name_of(r.who) if r.who else "", r) for r in events if isinstance(r, e.Rolled)
        ),
    )
    said = (event.line for event in events if isinstance(event, e.Narrated))
    return [
        deed,
        *(StoryItem("line", *when, line.about, line.text, action.number) for line in said),
    ]


def _account(history: History, fight: review.PastFight) -> Account:
    summary = review.summary(history, fight)
    party = {tally.name for tally in summary.tallies if tally.side == PARTY}
    rows = (
        (t.name, t.side, str(t.dealt), str(t.taken), _spent(t), t.status) for t in summary.tallies
    )
    return Account(
        f"{fight.who}: {fight.outcome} after {counted(fight.rounds, 'round')}.",
        (
            *(_plot(side_title(side.name), side.name == PARTY, side) for side in summary.sides),
            *(_plot(pc.name, pc.name in party, pc) for pc in summary.pcs),
        ),
        (("Who", "Side", "Dealt", "Taken", "Spent", "At the end"), *rows),
        f"The closest call: {summary.closest}." if summary.closest else "",
    )


def _spent(tally: review.FighterTotals) -> str:
    unit = tally.currency.removesuffix("s") if tally.spent == 1 else tally.currency
    return f"{tally.spent} {unit}" if tally.spent else ""


def _plot(name: str, party: bool, course: review.Course) -> Plot:
    points = (each and (each[0] / each[1], f"{each[0]}/{each[1]}") for each in course.health)
    return Plot(name, party, tuple(points))
