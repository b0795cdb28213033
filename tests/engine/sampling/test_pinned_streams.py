"""Released seeds keep their trials, under every sampler and block size.

If this fails, saved runs are at stake: see "Changing the format" in docs/file-format.md.
"""

import json
import zlib

import pytest

from gamesim_gui.engine.presets import presets
from gamesim_gui.games.catalogue import game_type
from tests.support import DATA

RELEASED, PINS = (json.loads((DATA / f"streams-{version}.json").read_text()) for version in (1, 2))
TRIALS = 2000


def checksum(stream, first):
    """Return a checksum of the counts of a stream's 2,000 trials from `first`, under seed 1."""
    counts = 0
    for block in stream.blocks(first, first + TRIALS):
        start, end = block.trials.start, min(first + TRIALS, block.trials.stop)
        counts += block.play(1).count(max(first, start) - start, end - start)
    return zlib.crc32(str(counts.tolist()).encode())


@pytest.mark.parametrize("pin", PINS, ids=lambda pin: f"{pin['game']} {pin['settings']}")
def test_a_seed_gives_the_trials_that_it_always_has(pin):
    kind = game_type(pin["game"])
    game = kind(kind.settings_type.read(pin["settings"]))
    stream = game.streams[game.middle_stream]
    assert {first: checksum(stream, int(first)) for first in pin["checksums"]} == pin["checksums"]


def test_every_preset_and_every_runs_first_trials_are_as_they_were_in_version_1():
    pinned = [(pin["game"], pin["settings"]) for pin in RELEASED]
    assert pinned == [(pin["game"], pin["settings"]) for pin in PINS]
    kept = 0
    for old, new in zip(RELEASED, PINS, strict=True):
        is_preset = old["settings"] in [preset.values for preset in presets(old["game"]).values()]
        kept += is_preset
        for first, total in old["checksums"].items():
            assert new["checksums"][first] == total or (not is_preset and int(first) + TRIALS > 2**16)
    assert kept == 13
