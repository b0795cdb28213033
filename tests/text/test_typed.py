"""Numbers and lists are read as people type them, or are refused."""

from contextlib import suppress

import pytest
from hypothesis import given, settings

from gamesim_gui.api import Plinko
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import list_items, read_count, read_money, read_number, read_payoff, read_seed
from tests.support import numberish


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
    assert Plinko(slots=3, prizes=text).prizes == (100, 500, 10000)


def test_a_list_whose_commas_do_two_jobs_is_refused():
    with pytest.raises(InputError, match="thousands"):
        list_items("100,500,10,000")


@pytest.mark.parametrize("text", ["+7.5", "-2", "5/0"])
def test_odds_that_are_refused(text):
    with pytest.raises(InputError, match="odds"):
        read_payoff(text)


@settings(max_examples=500)
@given(numberish)
def test_typed_text_gives_a_number_or_a_refusal(text):
    with suppress(InputError):
        assert 0 <= read_count(text) <= 10**12
    for read in (read_number, read_money, read_payoff):
        with suppress(InputError):
            assert abs(read(text)) < float("inf")


def test_a_list_whose_spaces_do_two_jobs_is_refused():
    with pytest.raises(InputError, match="one number or two"):
        list_items("1 500, 2 500")
