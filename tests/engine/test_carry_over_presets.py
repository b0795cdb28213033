"""Only settings that were compared under stream versions 1 and 2 let an old run continue unchecked."""

import json
from dataclasses import replace

import pytest
from pydantic import create_model

from gamesim_gui.analysis.trials import trial_rows
from gamesim_gui.engine import carry_over
from gamesim_gui.engine.carry_over import carried_over, shared_trials
from gamesim_gui.engine.presets import Preset, presets
from gamesim_gui.engine.run import Run
from gamesim_gui.engine.runner import extend
from gamesim_gui.games.catalogue import game_type
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import MAX_TRIALS
from tests.support import DATA

COMPARED = [
    ("jai-alai", {}),
    ("jai-alai", {"ties": "playoff"}),
    ("jai-alai", {"target": 9}),
    ("jai-alai", {"double_from": 0}),
    ("plinko", {}),
    ("plinko", {"prizes": [100, 500, 1000, 0, 5000, 0, 1000, 500, 100]}),
    ("plinko", {"prizes": [500, 1000, 2500, 0, 200000, 0, 2500, 1000, 500]}),
    ("plinko", {"slots": 3, "rows": 4, "prizes": [5, 0, 20]}),
    ("plinko", {"walls": False}),
    ("monty-hall", {}),
    ("monty-hall", {"knowing": False}),
    ("monty-hall", {"host_bias": 0}),
    ("monty-hall", {"offer_on_goat": 0}),
    ("monty-hall", {"offer_on_car": 0}),
    ("monty-hall", {"doors": 100, "opens": 98}),
]
"""The presets when stream version 2 came in."""


def game_with(name, values):
    kind = game_type(name)
    return kind(kind.settings_type.read(values))


def old_run(game, trials=100_000):
    goals = [trials] + [0] * (len(game.rules) - 1)
    return replace(extend(Run.empty(game, 1), goals), stream_version=1)


def continues_unchecked(game):
    """Say whether an old run continues though its counts are another seed's, which any check would find."""
    return carried_over(replace(old_run(game), seed=2)).stream_version == 2


@pytest.mark.parametrize(("name", "values"), COMPARED)
def test_compared_settings_continue_unchecked(name, values):
    assert continues_unchecked(game_with(name, values))


def test_all_the_settings_that_go_unchecked_have_the_same_checksums_in_both_versions():
    old, new = (json.loads((DATA / f"streams-{version}.json").read_text()) for version in (1, 2))
    alike = {
        (pin["game"], game_with(pin["game"], pin["settings"]).settings.rules_key) for pin in old if pin in new
    }
    for name, known in carry_over._UNCHANGED_SETTINGS.items():
        assert {(name, game_with(name, values).settings.rules_key) for values in known} <= alike


@pytest.mark.parametrize("preset", ["ten-doors", "standard"], ids=["added", "edited"])
def test_a_later_preset_is_checked_like_any_other_settings(monkeypatch, preset):
    monkeypatch.setitem(presets("monty-hall"), preset, Preset("Ten doors", {"doors": 10}))
    game = game_with("monty-hall", {"preset": preset})
    assert game.settings.doors == 10
    assert not continues_unchecked(game)
    assert carried_over(old_run(game)).stream_version == 2
    assert continues_unchecked(game_with("monty-hall", {}))


def test_a_later_default_is_checked_like_any_other_settings(monkeypatch):
    kind = game_type("monty-hall")
    monkeypatch.setattr(
        kind, "settings_type", create_model("Ten", __base__=kind.settings_type, doors=(int, 10))
    )
    assert not continues_unchecked(game_with("monty-hall", {}))
    assert continues_unchecked(game_with("monty-hall", {"doors": 3}))


def test_the_defaults_of_a_later_game_are_checked(monkeypatch):
    game = game_with("monty-hall", {})
    monkeypatch.setattr(game, "name", "birthday")
    assert not continues_unchecked(game)


def test_nothing_is_taken_on_trust_under_a_later_stream_version(monkeypatch):
    run = old_run(game_with("monty-hall", {}), 10)
    monkeypatch.setattr(carry_over, "STREAM_VERSION", 3)
    assert carried_over(run) is run
    assert [shared_trials(version) for version in (1, 2, 3)] == [0, 0, MAX_TRIALS]


def test_an_old_run_lists_only_the_trials_that_its_version_shares():
    assert [shared_trials(version) for version in (0, 1, 2, 3)] == [0, 65_536, MAX_TRIALS, 0]
    run = old_run(game_with("monty-hall", {"doors": 10}))
    assert trial_rows(run, range(65_536, 65_537))["game"].tolist() == [65_536]
    with pytest.raises(InputError, match="after the first 65,536 cannot be listed"):
        trial_rows(run, range(65_537, 65_538))
