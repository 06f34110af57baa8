"""What the odds leave out: of every fight, and of this one."""

from winded.engine.model.power import SITUATIONAL, HouseRule
from winded.engine.model.state import Combatant
from winded.engine.odds.trial import Trial
from winded.engine.rules.fights import mobs
from winded.engine.rules.options import option
from winded.engine.rules.powers import house_rules, regeneration
from winded.engine.wording import listed

_ALWAYS = "Leaves out retreat, surprise, distance, potions, scrolls and monsters' notes."


def left_out(trial: Trial) -> str:
    state = trial.state
    fighters = [each for each in state.combatants.values() if each.standing]
    text = _ALWAYS
    if option(state, "powers") != "on":
        text += " Monsters' powers and defences are played only with `rules powers=on`."
    elif risers := [mobs.kind_of(each) for each in fighters if regeneration.time_to_rise(each)]:
        text += f" No {listed(dict.fromkeys(risers), 'or')} rises once all have fallen."
    powers = [power for each in fighters for power in each.sheet.powers]
    if unused := dict.fromkeys(power.name for power in powers if SITUATIONAL in power.tags):
        text += f" Nobody uses {listed(unused, 'or')}."
    changes = (variant.change for variant in trial.variants if variant.change)
    every = (*state.house, *(house for change in changes for house in change.house))
    for house in {each.file: each for each in every}.values():
        if idle := _idle_tracks(house, fighters):
            text += f" Under {house.file} nobody has any {listed(idle, 'or')}, which `set` gives."
    return text


def _idle_tracks(house: HouseRule, fighters: list[Combatant]) -> list[str]:
    """Those that are 0 for everyone, and that no rule raises."""
    effects = house_rules.every_effect(rule.effects for rule in house.rules)
    raised = {effect.what for effect in effects if effect.do in ("gain", "set")}
    return [
        track.name
        for track in house.tracks
        if track.name not in raised and (track.start or track.max or "0") == "0"
        if not any(fighter.tracks.get(track.name) for fighter in fighters)
    ]
