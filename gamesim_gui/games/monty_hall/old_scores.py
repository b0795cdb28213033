"""Reading the sentence about the host under which releases up to 1.2 kept each hand-played score."""

import re
from contextlib import suppress
from typing import Any

from gamesim_gui.games.monty_hall.settings import MontyHallSettings
from gamesim_gui.text.errors import InputError

# These words are pinned, however the rules are described today.
_SENTENCE = re.compile(
    r"(?P<doors>\d+) doors hide (?P<cars>\d+) cars?(?:, placed by weights (?P<car_weights>.+?))?\."
    r" The host opens (?:one|(?P<opens>\d+)) other"
    r"(?:.* for (?P<offer_on_car>\S+) of car picks and (?P<offer_on_goat>\S+) of goat picks)?"
    r"(?:.* the higher-numbered (?P<host_bias>\S+) of the time)?"
)
_PHRASES: dict[str, dict[str, Any]] = {
    "at random": {"knowing": False},
    "only when you have picked a car": {"offer_on_goat": 0},
    "only when you have picked a goat": {"offer_on_car": 0},
    "always shows the lower-numbered": {"host_bias": 0},
}


def host_key_for(saved_key: str) -> str:
    """Return the `host_key` of the rules that an old sentence describes. Any other key stays as it is."""
    if found := _SENTENCE.match(saved_key):
        values = {name: text for name, text in found.groupdict().items() if text}
        for phrase, implied in _PHRASES.items():
            if phrase in saved_key:
                values |= implied
        with suppress(InputError):
            return MontyHallSettings.read(values).host_key
    return saved_key
