from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamesim_gui.engine.errors import InputError
from gamesim_gui.engine.typed import read_count, read_number, read_numbers, read_seed
from gamesim_gui.games import game_types

numberish = st.text("0123456789eE+-.,_ /%$;'=naif٣²") | st.text()


@pytest.mark.parametrize("text", ["1000000", "1e6", "1E6", "1,000,000", "1_000_000", " 1 000 000 ", "1.0e+6"])
def test_a_million(text):
    assert read_count(text) == 10**6


@pytest.mark.parametrize(
    "text", ["", "-1", "1.5", "1,5", "1.000", "10,00", "1e13", "1e9999", "nan", "inf", "0x10", "9" * 9999]
)
def test_counts_that_are_refused(text):
    with pytest.raises(InputError):
        read_count(text)


def test_the_largest_seed_keeps_every_digit():
    assert read_seed("18446744073709551615") == 2**64 - 1


@pytest.mark.parametrize("text", ["0.6", ".6", "0,6", "60%", "3/5", "6e-1"])
def test_a_chance(text):
    assert read_number(text) == 0.6


@pytest.mark.parametrize(
    "text", ["100,500,10000", "100, 500, 10,000", "100; 500; 10,000", "100 500 10000", "$100, $500, $10,000,"]
)
def test_a_list(text):
    assert read_numbers(text) == (100, 500, 10000)


def test_a_list_whose_commas_do_two_jobs_is_refused():
    with pytest.raises(InputError, match="thousands"):
        read_numbers("100,500,10,000")


@settings(max_examples=500)
@given(numberish)
def test_typed_text_gives_a_number_or_a_refusal(text):
    with suppress(InputError):
        assert 0 <= read_count(text) <= 10**12
    with suppress(InputError):
        assert abs(read_number(text)) < float("inf")
    with suppress(InputError):
        assert all(abs(number) < float("inf") for number in read_numbers(text))


@settings(max_examples=300)
@given(st.data(), numberish)
def test_any_text_in_any_field_gives_settings_that_type_back_or_a_refusal(data, text):
    kind = data.draw(st.sampled_from(list(game_types()))).settings_type
    name = data.draw(st.sampled_from(list(kind.model_fields)))
    with suppress(InputError):
        read = kind.read({name: text})
        assert kind.model_validate({name: read.text(name)}) == read
