"""The story as the players know it.

So that no secret can get into it, it is built from the players' views alone. Only `_moments`,
which makes those views, reads the log.
"""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from winded.engine.history.history import History
from winded.engine.model import events as e
from winded.engine.model.entries import Action
from winded.engine.model.sheet import PARTY
from winded.engine.model.state import State
from winded.engine.views.players import (
    ZONE_WORDS,
    HeardLine,
    PlayersView,
    SeenCombatant,
    heard,
    players_view,
)
from winded.engine.views.review import roll_call, walk
from winded.engine.wording import counted
from winded.saves.export.story import FightReport, Plot, Point, Story, StoryItem


class _Moment(Struct, frozen=True):
    """A point at which the story looks at the table."""

    lines: list[HeardLine]  # those heard since the last moment
    view: PlayersView
    fight: int  # its number, or 0 between fights


def players_story(history: History) -> Story:
    items: list[StoryItem] = []
    views_by_fight: dict[int, list[PlayersView]] = {}
    earlier_looks: dict[str, str] = {}
    for moment in _moments(history):
        view = moment.view
        if moment.fight:
            views_by_fight.setdefault(moment.fight, []).append(view)
            if not view.round:  # The view before round 1 serves only to start the plots.
                continue
        when = moment.fight, view.day, view.round
        if view.round == 1:
            items.append(StoryItem("turn", *when, "", "A fight begins"))
        for line in moment.lines:
            items.append(StoryItem("line", *when, line.about, line.text))
        looks = {figure.name: _look(figure) for figure in view.combatants}
        for name, look in looks.items():
            if look != earlier_looks.get(name):
                items.append(StoryItem("state", *when, name, look))
        earlier_looks = looks
    return Story(
        title="The story so far",  # Not the file's name, which may be a spoiler.
        for_players=True,
        scale=("out", *reversed(ZONE_WORDS.values())),
        items=items,
        fights={number: _report(views) for number, views in views_by_fight.items()},
    )


def _moments(history: History) -> Iterator[_Moment]:
    """One before time passes, as a fight begins, as each of its rounds ends, and at the end."""
    # Whoever is unseen now is left out of the past too, as in the live view's lines.
    unseen = {who for who, combatant in history.state.combatants.items() if combatant.sheet.unseen}
    lines: list[HeardLine] = []
    fights_begun = 0
    for action_index, event_index, event, state in walk(history):
        if isinstance(event, e.Narrated):
            lines += heard(_hiding(unseen, state), [event.line])
            continue
        if state.fight:
            is_moment = isinstance(event, e.RoundBegan | e.FightEnded)
        elif isinstance(event, e.FightBegan):
            is_moment = True
        else:
            is_moment = event_index == 0 and _passes_time(history.actions[action_index])
        if is_moment:
            yield _Moment(
                lines, players_view(_hiding(unseen, state)), fights_begun if state.fight else 0
            )
            lines = []
        if isinstance(event, e.FightBegan):
            fights_begun += 1
    yield _Moment(lines, players_view(history.state), fights_begun if history.state.fight else 0)


def _passes_time(action: Action) -> bool:
    return any(isinstance(event, e.TimePassed) for event in action.events)


def _hiding(unseen: set[str], state: State) -> State:
    """The state, with the combatants that have those ids marked as unseen."""
    hidden = {}
    for who in unseen:
        combatant = state.combatants.get(who)
        if combatant and not combatant.sheet.unseen:
            sheet = replace(combatant.sheet, unseen=True)
            hidden[who] = replace(combatant, sheet=sheet, was_seen=True)
    return replace(state, combatants=state.combatants | hidden) if hidden else state


def _look(figure: SeenCombatant) -> str:
    """How someone looks to the players: `flagging, held, injury: broken arm`."""
    injuries = [f"injury: {name}" for name in figure.injuries]
    parts = [figure.state, figure.points, *figure.conditions, *injuries]
    return ", ".join(part for part in parts if part)


def _report(views: list[PlayersView]) -> FightReport:
    """A fight, from the view as it began and the view after each round."""
    rounds = [{figure.name: figure for figure in view.combatants} for view in views]
    side_of: dict[str, str] = {}
    for figures in rounds:
        for name, figure in figures.items():
            # Those who were dead or fled all along took no part. One who came later did.
            if not figure.gone or name not in rounds[0]:
                side_of[name] = figure.side
    names_by_side: dict[str, list[str]] = {PARTY: []}
    for name, side in side_of.items():
        names_by_side.setdefault(side, []).append(name)
    plots = [
        Plot(name, side == PARTY, tuple(_point(figures.get(name)) for figures in rounds))
        for side, names in names_by_side.items()
        for name in names
    ]
    who = " against ".join(roll_call(names) for names in names_by_side.values() if names)
    about = f"{who or 'Nobody to be seen'}: {counted(views[-1].round, 'round')}."
    return FightReport(about, tuple(plots))


def _point(figure: SeenCombatant | None) -> Point | None:
    """The first zone is at the top of the plot, each worse one a step down, and "out" at 0."""
    if figure is None:
        return None
    if not figure.zone:
        return Point(0, figure.state)
    return Point(1 - (figure.zone - 1) / len(ZONE_WORDS), figure.state)
