import pytest

from winded.engine.rules.hp_models import MODELS
from winded.engine.views.json_reply import state_json
from winded.saves import log
from winded.saves.examples import demos


@pytest.mark.parametrize("model", MODELS)
def test_each_model_has_an_example_fight_that_its_script_still_makes(model, tmp_path):
    demos.make(model, tmp_path / "again.jsonl")
    shipped = log.read(demos.scratch_copy(model, tmp_path)[0])
    state = state_json(shipped.history.state)
    assert state == state_json(log.read(tmp_path / "again.jsonl").history.state)
    assert (state["model"], shipped.fault, state["round"] > 0) == (model, None, True)
