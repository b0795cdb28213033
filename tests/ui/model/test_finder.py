"""The window finds a trial with a chosen outcome, or says that there is none."""

from tests.ui.user import equals_a_fresh_run


def test_a_what_if_is_marked_and_stays_out_of_the_tally(user):
    tab = user.open_tab("jai-alai", seed=1)
    user.press("F8")
    user.watch_the_step()
    for _ in range(3):
        team = tab.game_panel.what_ifs[1].text().split()[0]
        user.click(tab.game_panel.what_ifs[1])
        user.watch_the_step()
        assert tab.game_panel.log.text().splitlines()[-1].startswith(f"{team} WINS")
    user.press("Shift+F8")
    assert "what if" in tab.game_panel.caption.text()
    assert tab.session.run.total == 0
    user.run(10)
    assert equals_a_fresh_run(tab.session.run)


def test_an_impossible_outcome_is_called_so_and_a_long_search_can_be_cancelled(user):
    tab = user.open_tab("jai-alai")
    user.settle()
    tab.model.finder.find("5-6-7")
    assert "impossible" in tab.notice.message.text()
    tab = user.open_tab("plinko")
    user.type(tab.settings.form.editors["right"], "0.001")
    tab.model.finder.find("E>9")
    user.until(lambda: tab.notice.action.text() == "Cancel")
    user.click(tab.notice.action)
    user.settle()
    assert tab.playback.focus is None
