"""Released seeds keep their trials, under every sampler and block size.

If this fails, saved runs are at stake: see "Changing the format" in docs/file-format.md.
"""

import json
import zlib

import pytest

from gamesim_gui.games.catalogue import game_type
from tests.support import DATA

PINS = json.loads((DATA / "streams-1.json").read_text())
TRIALS = 2000


def checksum(stream, first):
    """Of the counts of 2,000 trials under seed 1."""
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
