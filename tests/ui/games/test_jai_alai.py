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


def test_a_typed_payoff_is_compared_and_not_bought(user):
    tab = user.open_tab("jai-alai")
    user.run(1000)
    tab.display.page.set("bets")
    view = tab.results.page_view
    user.click_cell(2, 0)
    user.keys("$10", "<Return>")
    user.until(lambda: view.grid.cells.text((2, 3)) == "+38.6%")
    assert tab.results.answer.text() == "Of the posted win bets, the best is team 3 to win: it gains 38.6%."
    assert (tab.session.game.settings.stakes, tab.session.run.total) == ({}, 1000)


def test_bets_are_picked_staked_played_undone_and_kept(user):
    tab = user.open_tab("jai-alai", seed=1)
    win, place, _ = (
        api.simulate(api.JaiAlai(), 1, seed=1).outcomes()[key][0] for key in ("win", "place", "show")
    )
    controls = user.open_page("slip").controls
    user.pick(controls.widgets["kind"], "Exacta (top two, in order)")
    user.pick(controls.widgets["team"], f"Team {win}")
    user.pick(controls.widgets["second-team"], f"Team {place}")
    user.click(controls.widgets["Bet $2"])
    user.click(controls.widgets["Bet $2"])
    user.click_cell(0, 2)
    user.keys("30", "<Return>")
    user.click_cell(1, 0)
    user.keys(f"$5 on win {place}", "<Return>")
    slip = [[f"exacta {win}-{place}", "$4", "30"], [f"win {place}", "$5", ""]]
    assert (user.cells(), tab.results.answer.text()) == (slip, "Your slip costs $9 a game.")
    tab.model.commands.to_end()
    user.until(lambda: tab.game_panel.caption.text().endswith("Your $9 slip pays $120."))

    user.click(controls.widgets["Clear"])
    assert (user.cells(), tab.session.game.settings.payoffs) == ([], {slip[0][0]: 30})
    user.press("Ctrl+Z")
    user.pick(tab.settings.preset, "Spectacular Nine")
    user.type(tab.settings.form.editors["teams"], 3)
    user.relaunch()
    user.type(user.window.tab.settings.form.editors["teams"], 8)
    assert user.cells() == slip


def test_a_bet_leaves_the_slip_and_its_price_stays_posted(user):
    tab = user.open_tab("jai-alai")
    user.open_page("slip")
    user.paste("$2 Exacta 4-1 $41.20\nwin 1\tlots\n\t3")
    assert user.cells() == [["exacta 4-1", "$2", "20.6"], ["win 1", "lots", ""], ["", "3", ""]]
    user.click_cell(0, 0)
    user.keys("<Del>")
    settings = tab.session.game.settings
    assert (settings.stakes, settings.payoffs) == ({"win 1": 2}, {"exacta 4-1": 20.6})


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
    tab.model.commands.edit({"names": ["Ane", "<b>Bo", *"CDEFGH"]})
    texts = []
    monkeypatch.setattr(Pencil, "fitted", lambda pencil, box, text, *style, **more: texts.append(text))
    for width, height in ((300, 700), (520, 560), (900, 300)):
        view.resize(width, height)
        is_wicker = (pixels(view.grab().toImage()) == QColor(Paint.WICKER).getRgb()[:3]).all(axis=2)
        court = is_wicker[: round(height - 120 * min(width / 520, height / 440))]  # without the queue
        assert court.any()
        assert not court[:, width // 2 - 3 : width // 2 + 3].any()
    assert set(texts) == {"Ane", "<b>Bo"}


def test_a_watched_slip_is_paid_as_its_page_assumes_unless_answers_are_hidden(user):
    tab = user.open_tab("jai-alai", seed=1)
    # Team 1 or team 2 wins the only point, so $2 is fair, and the house keeps a fifth.
    tab.model.commands.edit({"target": 1, "slip": {"win 1": 5, "win 2": 5}})
    user.settle()
    user.press("Shift+F8")
    assert tab.game_panel.caption.text().endswith("Your $10 slip pays $8, at the assumed payoff.")
    user.press("F4")
    assert tab.game_panel.caption.text().endswith("(no payoff posted).")
