"""Tab wraps to the grid's next row, and passes over the names if the typing began just after them."""

import pytest

TAB = "<Tab>"


@pytest.mark.parametrize(("began_at", "wraps_to"), [(0, 0), (1, 1), (2, 0)])
def test_tab_wraps_past_the_name_only_if_it_began_at_the_first_count(user, began_at, wraps_to):
    user.open_results("monty-hall")
    user.click_cell(0, began_at)
    user.keys(*["4", TAB] * (5 - began_at), "7", TAB)
    first, second = user.cells()
    assert first == [""] * began_at + ["4"] * (5 - began_at)
    assert second == ["7" if column == wraps_to else "" for column in range(5)]
