"""Settings are read from text, written back and compared."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamesim_gui.api import JaiAlai, Plinko
from gamesim_gui.games.catalogue import game_types
from gamesim_gui.text.errors import InputError
from tests.support import numberish


@pytest.mark.parametrize("text", ["10.000", "$10.000", "1.000.000", "1/2", "50%"])
def test_money_that_could_be_misread_is_refused_in_every_field(text):
    for prizes in (f"5; {text}; 1", [5, text, 1]):
        with pytest.raises(InputError, match="prizes"):
            Plinko.read({"slots": 3, "prizes": prizes})
    for payoffs in (f"win 1={text}", {"win 1": text}) if text != "1/2" else ():
        with pytest.raises(InputError, match="payoffs"):
            JaiAlai.read({"payoffs": payoffs})


def test_money_with_three_decimals_types_back():
    for rules, name in (
        (JaiAlai(payoffs="win 1=-800"), "payoffs"),
        (Plinko(slots=2, prizes=[1.125, 2]), "prizes"),
    ):
        assert rules.changed(**{name: rules.text(name)}) == rules


@settings(max_examples=300)
@given(st.data(), numberish)
def test_any_text_in_any_field_gives_settings_that_type_back_or_a_refusal(data, text):
    kind = data.draw(st.sampled_from(list(game_types()))).settings_type
    name = data.draw(st.sampled_from(list(kind.model_fields)))
    with suppress(InputError):
        read = kind.read({name: text})
        assert kind.model_validate({name: read.text(name)}) == read


def test_a_difference_names_what_an_empty_setting_means():
    assert JaiAlai().differences(JaiAlai(double_from=0)) == {"Double from point": ("8", "never")}
