"""Slow studies can be stopped, and never outlive their rules."""


def test_a_long_study_can_be_stopped(user):
    tab = user.open_tab("monty-hall")
    view = user.open_page("repeat")
    user.type(view.controls.widgets["size"].field, "1e8")
    user.click(view.controls.widgets["+1,000"])
    user.until(lambda: tab.notice.action.text() == "Stop")
    user.click(tab.notice.action)
    user.settle()
    assert tab.notice.isHidden()


def test_dots_of_the_old_rules_are_never_drawn_with_the_new(user):
    tab = user.open_tab("plinko", seed=1)
    view = tab.results.page_view
    user.open_page("repeat")
    user.click(view.controls.widgets["+10"])
    user.settle()
    user.press("F6")
    user.pick(tab.settings.preset, "Galton's quincunx")
    user.settle()
    assert max(view.content.chart.pile.values) <= 12
