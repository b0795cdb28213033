"""Numbers are written as people read them."""

from decimal import Decimal

import pytest

from gamesim_gui.text import words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (words.percent(0.66712, 0.09), "67%"),
        (words.percent(0.66712, 0.029), "66.7%"),
        (words.percent(0.66712, 0.0009), "66.71%"),
        (words.percent(0.0004, 0.09), "<1%"),
        (words.percent(0.9996, 0.029), ">99.9%"),
        (words.money(0.001), "<$0.01"),
        (words.exact_percent(1 - 1e-7), "99.99999%"),
        (words.exact_percent(0.125), "12.5%"),
        (words.exact_percent(0.1), "10%"),
        (words.money(2478.3, 250), "$2,478"),
        (words.money(-586.83, 250), "-$587"),
        (words.money(-0.001, 0.1), "$0.00"),
        (words.money(500, 9000), "$500"),
        (words.money(2557.912), "$2,557.91"),
        (words.short_fraction(924 / 4096), "231/1024"),
        (words.short_fraction(43786347 / 268435456), ""),
        (words.compact(999_999), "1M"),
    ],
)
def test_figures_have_the_digits_that_they_deserve(text, expected):
    assert text == expected


def test_two_shares_of_a_whole_add_to_a_hundred():
    for wins in range(2, 1999):
        shares = (words.fixed_percent(count / 2000, 1) for count in (wins, 2000 - wins))
        assert sum(Decimal(share.rstrip("%")) for share in shares) == 100
