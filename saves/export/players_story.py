"""The story as the players know it. Only `_moments` sees the log, and it gives out their views."""

from collections.abc import Iterator

from msgspec.structs import replace

from winded.engine.history.history import History
from winded.engine.model import events as e
from winded.engine.model.sheet import PARTY
from winded.engine.model.state import State
from winded.engine.views.players import (
    ZONE_WORDS,
    Figure,
    HeardLine,
    PlayersView,
    heard,
    players_view,
)
from winded.engine.views.review import roll_call, walk
from winded.engine.wording import counted
from winded.saves.export.story import Account, Plot, Story, StoryItem

# The lines heard since the last moment, the view after them, and the fight's number or 0.
Moment = tuple[list[HeardLine], PlayersView, int]


def players_story(history: History) -> Story:
    beats: list[StoryItem] = []
    fights: dict[int, list[PlayersView]] = {}
    looks: dict[str, str] = {}
    for lines, view, fight in _moments(history):
        if fight:
            fights.setdefault(fight, []).append(view)
        if fight and not view.round:  # As it begins: this is the first point of the plots.
            continue
        when = fight, view.day, view.round
        if view.round == 1:
            beats.append(StoryItem("turn", *when, "", "A fight begins"))
        beats += (StoryItem("line", *when, line.about, line.text) for line in lines)
        before, looks = looks, {combatant.name: _look(combatant) for combatant in view.combatants}
        changed = ((name, look) for name, look in looks.items() if before.get(name) != look)
        beats += (StoryItem("state", *when, name, look) for name, look in changed)
    accounts = {number: _account(views) for number, views in fights.items()}
    # The title is not the file's name, which may be a spoiler.
    return Story("The story so far", True, ("out", *reversed(ZONE_WORDS.values())), beats, accounts)


def _moments(history: History) -> Iterator[Moment]:
    """One before time passes, as a fight begins, as each of its rounds ends, and at the last."""
    unseen = {who for who, combatant in history.state.combatants.items() if combatant.sheet.unseen}
    lines: list[HeardLine] = []
    fights = 0

    def known(state: State) -> State:
        """Whoever is unseen now is left out of the past too, as in the live view's lines."""
        hidden = {
            who: replace(combatant, sheet=replace(combatant.sheet, unseen=True), was_seen=True)
            for who in unseen
            if (combatant := state.combatants.get(who)) and not combatant.sheet.unseen
        }
        return replace(state, combatants=state.combatants | hidden) if hidden else state

    for at, place, event, state in walk(history):
        if isinstance(event, e.Narrated):
            lines += heard(known(state), [event.line])
            continue
        if state.fight:
            ends = isinstance(event, e.RoundBegan | e.FightEnded)
        else:
            ends = isinstance(event, e.FightBegan) or (
                place == 0 and any(isinstance(x, e.TimePassed) for x in history.actions[at].events)
            )
        if ends:
            yield lines, players_view(known(state)), fights if state.fight else 0
            lines = []
        fights += isinstance(event, e.FightBegan)
    yield lines, players_view(history.state), fights if history.state.fight else 0


def _look(combatant: Figure) -> str:
    injuries = (f"injury: {name}" for name in combatant.injuries)
    return ", ".join(
        filter(None, (combatant.state, combatant.points, *combatant.conditions, *injuries))
    )


def _account(views: list[PlayersView]) -> Account:
    tables = [{combatant.name: combatant for combatant in view.combatants} for view in views]
    fighters = {
        name: combatant.side
        for at, table in enumerate(tables)
        for name, combatant in table.items()
        if not combatant.gone or (at and name not in tables[0])
    }
    sides: dict[str, list[str]] = {PARTY: []}
    for name, side in fighters.items():
        sides.setdefault(side, []).append(name)
    who = " against ".join(roll_call(names) for names in sides.values() if names)
    return Account(
        f"{who or 'Nobody to be seen'}: {counted(views[-1].round, 'round')}.",
        tuple(
            Plot(name, side == PARTY, tuple(_point(table.get(name)) for table in tables))
            for side, names in sides.items()
            for name in names
        ),
    )


def _point(combatant: Figure | None) -> tuple[float, str] | None:
    return (
        ((5 - combatant.zone) / 4 if combatant.zone else 0, combatant.state) if combatant else None
    )
