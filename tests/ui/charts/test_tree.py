"""The tree has the chance on each branch, and says what each box counts."""

from collections import Counter

from tests.ui.user import set_choices


def test_each_branch_has_its_chance_given_its_parent(user, written):
    tab = user.open_tab("monty-hall", seed=5)
    user.run(1000)
    chart = user.open_page("tree").chart
    cars = int(tab.session.run.counts[0, list(tab.session.game.measures.class_rates(0)["Stay"].hits)].sum())

    def texts():
        user.settle()
        tab.results.refresh()
        return Counter(line.text for line in written(chart))

    assert texts()[f"{cars} games, {cars / 10:.1f}%. In theory 1/3"]
    set_choices(tab.model, {"branches": "full"})
    # There are 3 cars and 9 picks. The host has a choice after 3 picks, and none after the other 6.
    assert [texts()[chance] for chance in ("1/3", "1/2", "1")] == [3 + 9, 6, 6 + 12]
    set_choices(tab.model, {"branches": "brief"})
    tab.display.toggle_answers()
    hidden = texts()
    assert (hidden[f"{cars / 1000:.0%}"], hidden["100%"]) == (1, 2)
    assert not [text for text in hidden if "/" in text or "theory" in text]
