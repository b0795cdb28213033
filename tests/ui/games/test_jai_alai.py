"""Jai-alai's tab shows its court, its trifectas and its bets."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication
from PySide6.QtTest import QTest

from gamesim_gui import api
from gamesim_gui.ui.kit.drawing import Pencil
from gamesim_gui.ui.kit.theme import Paint
from tests.ui.user import pixels


def test_the_better_than_average_trifectas_sort_and_copy(user):
    tab = user.open_tab("jai-alai", seed=1)
    user.run(1000)
    user.click(tab.results.page_bar.buttons["Trifectas"])
    table = tab.results.page_view.table
    table.sortByColumn(0, Qt.SortOrder.AscendingOrder)
    QTest.keySequence(table, "Ctrl+C")
    rows = [line.split("\t")[:2] for line in QGuiApplication.clipboard().text().splitlines()[1:]]
    assert rows == [
        [f"trifecta {name}", str(hits)]
        for name, hits in api.simulate(api.JaiAlai(), seed=1).tally.items()
        if hits >= 3
    ]


def test_a_typed_payoff_ranks_its_bet_and_keeps_the_run(user):
    tab = user.open_tab("jai-alai")
    user.run(1000)
    tab.display.page.set("bets")
    view = tab.results.page_view
    user.click_cell(2, 0)
    user.keys("$10", "<Return>")
    user.until(lambda: view.grid.cells.text((2, 3)) == "+38.6%")
    assert (view.content.chart.labels[0], tab.session.run.total) == ("3", 1000)


def test_a_playoff_is_shown_on_the_court(user):
    tab = user.open_tab("jai-alai", seed=4)
    user.pick(tab.settings.preset, "Fronton (playoffs)")
    while "PLAYOFF" not in tab.game_panel.log.text():
        user.press("F8")
    tied = tuple(map(int, tab.game_panel.log.text().rpartition(": ")[2].split()))
    scene = tab.playback.focus.narration.scene
    assert scene.on_court + scene.queue == tied
    assert scene.banner.startswith("Playoff for")


def test_the_listing_is_copied_as_the_assignment_prints_it(user, gamesim):
    user.open_tab("jai-alai", seed=1)
    user.run(1000)
    user.click(user.open_page("trifectas").controls.widgets["Copy the listing"])
    listing = QGuiApplication.clipboard().text()
    assert listing.count("\n") > 100
    assert gamesim("jai-alai", "--seed", 1).stdout.startswith(listing)


def test_the_teams_on_court_are_named_and_their_cestas_never_meet(user, monkeypatch):
    tab = user.open_tab("jai-alai")
    view = tab.game_panel.view
    tab.model.edit({"names": ["Ane", "<b>Bo", *"CDEFGH"]})
    texts = []
    monkeypatch.setattr(Pencil, "fitted", lambda pencil, box, text, *style, **more: texts.append(text))
    for width, height in ((300, 700), (520, 560), (900, 300)):
        view.resize(width, height)
        is_wicker = (pixels(view.grab().toImage()) == QColor(Paint.WICKER).getRgb()[:3]).all(axis=2)
        court = is_wicker[: round(height - 120 * min(width / 520, height / 440))]  # without the queue
        assert court.any()
        assert not court[:, width // 2 - 3 : width // 2 + 3].any()
    assert set(texts) == {"Ane", "<b>Bo"}
