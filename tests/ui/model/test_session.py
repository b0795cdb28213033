"""A run goes on with or without its exact odds."""


def test_without_exact_odds_the_simulation_goes_on_alone(user):
    tab = user.open_tab("jai-alai")
    user.type(tab.settings.form.editors["teams"], 12)
    user.type(tab.settings.form.editors["target"], 15)
    user.run(100)
    assert "too large" in tab.results.line.text()
    assert tab.session.run.total == 100


def test_the_work_on_exact_odds_can_be_cancelled_and_started_again(user):
    tab = user.open_tab("jai-alai")
    user.pick(tab.settings.preset, "Spectacular Nine")
    user.click(user.window.answers)
    user.settle()
    assert tab.session.odds.value is None
    user.click(user.window.answers)
    user.settle()
    assert tab.session.odds.value is not None
