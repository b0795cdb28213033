from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamesim_gui.api import JaiAlai, Plinko
from gamesim_gui.games.catalogue import game_types
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import list_items, read_count, read_money, read_number, read_payoff, read_seed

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
    assert Plinko(slots=3, prizes=text).prizes == (100, 500, 10000)


def test_a_list_whose_commas_do_two_jobs_is_refused():
    with pytest.raises(InputError, match="thousands"):
        list_items("100,500,10,000")


@pytest.mark.parametrize("text", ["10.000", "$10.000", "1.000.000", "1/2", "50%"])
def test_money_that_could_be_misread_is_refused_in_every_field(text):
    for prizes in (f"5; {text}; 1", [5, text, 1]):
        with pytest.raises(InputError, match="prizes"):
            Plinko.read({"slots": 3, "prizes": prizes})
    for payoffs in (f"win 1={text}", {"win 1": text}) if text != "1/2" else ():
        with pytest.raises(InputError, match="payoffs"):
            JaiAlai.read({"payoffs": payoffs})


@pytest.mark.parametrize(
    ("text", "returns"),
    [
        ("3.5", 3.5),
        ("$3,50", 3.5),
        ("5/2", 3.5),
        ("5-2", 3.5),
        ("5 to 2", 3.5),
        ("+650", 7.5),
        ("-200", 1.5),
        ("1,000", 1000),
    ],
)
def test_a_payoff_may_be_odds(text, returns):
    assert JaiAlai(payoffs=f"win 1={text}").payoffs == {"win 1": returns}


@pytest.mark.parametrize("text", ["+7.5", "-2", "5/0"])
def test_odds_that_are_refused(text):
    with pytest.raises(InputError, match="odds"):
        read_payoff(text)


def test_money_with_three_decimals_types_back():
    for rules, name in (
        (JaiAlai(payoffs="win 1=-800"), "payoffs"),
        (Plinko(slots=2, prizes=[1.125, 2]), "prizes"),
    ):
        assert rules.changed(**{name: rules.text(name)}) == rules


@settings(max_examples=500)
@given(numberish)
def test_typed_text_gives_a_number_or_a_refusal(text):
    with suppress(InputError):
        assert 0 <= read_count(text) <= 10**12
    for read in (read_number, read_money, read_payoff):
        with suppress(InputError):
            assert abs(read(text)) < float("inf")


@settings(max_examples=300)
@given(st.data(), numberish)
def test_any_text_in_any_field_gives_settings_that_type_back_or_a_refusal(data, text):
    kind = data.draw(st.sampled_from(list(game_types()))).settings_type
    name = data.draw(st.sampled_from(list(kind.model_fields)))
    with suppress(InputError):
        read = kind.read({name: text})
        assert kind.model_validate({name: read.text(name)}) == read


@pytest.mark.parametrize("text", ["win 1=5; win 1=9", "quiniela 1-2=4; quiniela 2-1=8"])
def test_a_bet_has_one_payoff(text):
    with pytest.raises(InputError, match="more than one payoff"):
        JaiAlai.read({"payoffs": text})


def test_a_list_whose_spaces_do_two_jobs_is_refused():
    with pytest.raises(InputError, match="one number or two"):
        list_items("1 500, 2 500")
