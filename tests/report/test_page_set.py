"""A page that is put together wrongly is refused before it can be shown."""

import pytest

from gamesim_gui import api
from gamesim_gui.games.catalogue import game_of
from gamesim_gui.report.choices import Choice
from gamesim_gui.report.page import Page, PageContent
from gamesim_gui.report.page_set import PageSet, Report


def blank(results):
    return PageContent(None)


def test_a_page_may_not_list_another_pages_choice():
    with pytest.raises(ValueError, match="'mine' lists the choice 'size', whose page is 'repeat'"):
        Page("mine", "Mine", blank, [Choice("repeat", "size", "Size", int)])


def test_a_page_may_not_take_the_name_of_a_shared_one():
    with pytest.raises(ValueError, match="two pages called 'repeat'"):
        list(PageSet(game_of(api.Plinko()), Report([Page("repeat", "Mine", blank)])))


def test_a_game_must_name_every_cell_of_its_tally():
    class Misnamed(type(game_of(api.Plinko()))):
        cell_names = ("left", "right")

    with pytest.raises(ValueError, match="names 2 cells, but its partitions have 9"):
        list(Misnamed().pages)
