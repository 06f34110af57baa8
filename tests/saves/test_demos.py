import pytest

from winded.engine.rules.hp_models import MODELS
from winded.engine.views.json_reply import state_json
from winded.saves import log
from winded.saves.examples import demos


@pytest.mark.parametrize("name", [*MODELS, "caves", "crypt"])
def test_each_example_fight_is_what_its_script_still_makes(name, tmp_path):
    demos.make(name, tmp_path / "again.jsonl")
    shipped = log.read(demos.scratch_copy(name, tmp_path)[0])
    state = state_json(shipped.history.state)
    assert state == state_json(log.read(tmp_path / "again.jsonl").history.state)
    model = "classic" if name in ("caves", "crypt") else name
    assert (state["model"], shipped.fault, state["round"] > 0) == (model, None, True)
