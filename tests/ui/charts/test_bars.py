"""A bar's figure and label can be read, and cannot be taken for anything else."""

from dataclasses import replace

import numpy as np
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from gamesim_gui.ui.export.figures import chart_figure, figure_image
from gamesim_gui.ui.kit.theme import LIGHT, Paint
from tests.ui.shell.test_presenting import present, resize
from tests.ui.user import pixels


def test_figures_stand_below_every_mark_and_read_from_the_back_row(user, monkeypatch, written):
    tab = user.open_tab("jai-alai", seed=5)
    user.run(1000)
    view = user.open_page("finishes")
    wins = tab.session.game.measures.class_rates(0).values()
    shares = [f"{tab.session.run.counts[0, list(rate.hits)].sum() / 10:.1f}%" for rate in wins]
    for presenting in (False, True):
        if presenting:
            present(user, monkeypatch, 1280, 720)
        lines = written(view.chart)
        figures = [line for line in lines if line.text in shares]
        assert [line.text for line in figures] == shares
        assert min(line.box.top() for line in figures) > view.chart.area.y(0.05)
    user.click(view.table_button)
    QTest.qWait(10)
    tables = (view.table, view.table.horizontalHeader(), view.grid)
    assert min(line.size for line in lines) >= 18
    assert min(each.font().pixelSize() for each in tables) >= 18

    view.table.selectRow(2)
    row = view.table.visualRect(view.table.cells.index(2, 1))
    colours = pixels(view.table.viewport().grab(row).toImage())
    assert np.median(colours) > 200, "a selected row is not a dark slab"
    assert tuple(colours[1, 10]) == QColor(LIGHT.accent).getRgb()[:3]


def test_twelve_long_names_leave_every_bar_labelled_in_the_smallest_window(user, written):
    tab = user.open_tab("jai-alai", seed=5)
    tab.model.commands.edit(
        {"teams": 12, "target": 2, "names": [f"The Hurricanes of Pier {at}" for at in range(12)]}
    )
    user.run(100)
    resize(user, 960, 480)
    view = user.open_page("finishes").chart
    for badges in ((), range(1, 13)):
        chart = replace(view.chart, badges=badges)
        view.show_chart(chart)
        places = {line.text.split()[0].rstrip("…"): line.box.center().x() for line in written(view)}
        assert np.allclose([places[str(team)] for team in range(1, 13)], view.area.x(np.arange(12)))
    for image in (view.grab().toImage(), figure_image(chart_figure(chart, ""))):
        colours = pixels(image)
        for shirt in (Paint.SHIRTS[0], Paint.SHIRTS[9]):
            assert (colours[len(colours) // 2 :] == QColor(shirt).getRgb()[:3]).all(axis=2).sum() > 30
