"""Exports are rendered as other programs would, and their pixels are checked against the data."""

import re
import shutil
import subprocess
from unittest.mock import patch
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtGui import QColor, QGuiApplication, QImage

from gamesim_gui import api
from gamesim_gui.report.game import caption_of
from gamesim_gui.report.page import Pace
from gamesim_gui.report.results import Results
from gamesim_gui.ui.export.dialog import ExportDialog
from gamesim_gui.ui.export.figures import chart_figure, figure_bytes, figure_image, save_figure
from gamesim_gui.ui.kit.theme import LIGHT
from gamesim_gui.ui.shell import outputs
from tests.ui.user import fill_the_lesson, pixels

FROM_E = np.array([66, 232, 496, 792, 924, 792, 496, 232, 66]) / 4096


def rendered(path):
    image = path.with_suffix(".pdf.ppm" if path.suffix == ".pdf" else f"{path.suffix}.png")
    command = {
        ".svg": ["rsvg-convert", "--width", "1920", "--output", image, path],
        ".pdf": ["pdftoppm", "-singlefile", "-scale-to", "1920", path, path],
    }.get(path.suffix)
    if command and not shutil.which(command[0]):
        pytest.skip(f"needs {command[0]}")
    if command:
        assert subprocess.run(command, check=True, capture_output=True).stderr == b""
    return pixels(QImage(str(image if command else path)))


def near(image, colour):
    return np.abs(image - QColor(colour).getRgb()[:3]).max(axis=2) < 30


def runs_of(mask):
    edges = np.flatnonzero(np.diff(mask, prepend=False, append=False))
    return list(zip(edges[::2], edges[1::2], strict=True))


@pytest.mark.parametrize("suffix", [".png", ".svg", ".pdf"])
def test_bars_and_marks_stand_where_the_data_say(qapp, tmp_path, suffix):
    result = api.simulate(api.Plinko(), 300, seed=1)
    save_figure(chart_figure(result.page("bins").chart, "A caption"), tmp_path / f"chart{suffix}")
    image = rendered(tmp_path / f"chart{suffix}")
    assert image.shape[:2] == pytest.approx((1200, 1920), abs=2)
    assert (image[:20] == 255).all()

    blue, ink = near(image, LIGHT.series[0])[150:], near(image, LIGHT.ink)[150:]
    floor = np.flatnonzero(blue.mean(axis=1) > 0.5)[-1]
    bars = [
        (left, right) for left, right in runs_of(blue[floor - 12 : floor].any(axis=0)) if right - left > 60
    ]
    heights = np.array([blue[:, left + 6].sum() for left, _ in bars])
    shares = np.array([result.rate(f"E>{bin_}").share for bin_ in range(1, 10)])
    scale = heights.max() / shares.max()
    assert heights == pytest.approx(shares * scale, abs=4)

    for (left, right), exact, share in zip(bars, FROM_E, shares, strict=True):
        middle, row = (left + right) // 2, round(floor - exact * scale)
        assert ink[row - 3 : row + 4, middle + 9 : middle + 17].any(), (
            "the diamond's corner is at the exact value"
        )
        if share > 0.1:
            whisker = ink[: floor - 5, middle - 2 : middle + 3].any(axis=1)
            assert max(end - start for start, end in runs_of(whisker)) > 0.025 * scale
    assert ink.mean() < 0.02, "no line has become a slab"


@pytest.mark.parametrize(
    "settings", [api.JaiAlai(), api.Plinko(), api.MontyHall()], ids=lambda s: type(s).__name__
)
def test_every_chart_looks_the_same_in_every_format(qapp, tmp_path, settings):
    result = api.simulate(settings, 3000, seed=1)

    def blurred(image):
        return image[:1184].reshape(74, 16, 120, 16, 3).sum(axis=1, dtype=np.int16).sum(axis=2) / 16**2

    for page in list(result._run.game.pages)[:-1]:  # the last is a timing
        if page.name in ("slip", "groups", "belief"):  # these draw nothing until something is typed
            continue
        seen = {"seen": "121 132"} if page.name == "mystery" else {}
        figure = chart_figure(
            result.page(page.name, runs=200, **{"compare-view": "sweep", "sweep-size": 100}, **seen).chart,
            "A caption",
        )
        png = blurred(pixels(figure_image(figure)))
        assert png.std() > 5
        for suffix in (".svg", ".pdf"):
            save_figure(figure, tmp_path / f"{page.name}{suffix}")
            assert np.abs(blurred(rendered(tmp_path / f"{page.name}{suffix}")) - png).mean() < 3, (
                page.name + suffix
            )


def test_an_svg_is_vectors_with_its_text_as_text(qapp, tmp_path):
    save_figure(
        chart_figure(api.simulate(api.JaiAlai(), seed=1).page("heat-map").chart, "<b>\x01&\uffff"),
        tmp_path / "a.svg",
    )
    elements = list(ElementTree.parse(tmp_path / "a.svg").iter())
    assert not [element for element in elements if element.tag.endswith("image")]
    texts = {element.text or "" for element in elements}
    assert {"<b>&", "8 wins"} <= texts
    assert any(text.endswith("(simulated)") for text in texts)


def test_the_series_differ_in_greyscale():
    greys = [np.dot(QColor(colour).getRgb()[:3], [0.3, 0.59, 0.11]) for colour in LIGHT.series[:3]]
    assert np.diff([*greys, 255]).min() > 35


def test_the_dialog_exports_one_moment_on_white_at_any_window_size(user, tab, choose, tmp_path):
    user.window.use_theme("dark")
    user.window.resize(1024, 640)
    user.run("1e11", wait=False)
    user.until(lambda: tab.session.run.total and tab.session.odds.value is not None)
    user.press("Ctrl+E")
    frame = tab.session.charted
    user.until(lambda: tab.session.run.total > frame.total)
    choose(tmp_path / "chart.png")
    user.dialog(ExportDialog).save()
    chart = tab.model.pages.current.build(Results(frame, tab.session.odds.value)).chart
    assert np.array_equal(
        rendered(tmp_path / "chart.png"),
        pixels(figure_image(chart_figure(chart, caption_of(frame)))),
    )
    assert f"{frame.game.size(frame.trials)}, seed 5" in caption_of(frame)


def test_a_chart_goes_to_the_clipboard(user):
    user.run(100)
    user.press("Ctrl+Shift+C")
    assert near(pixels(QGuiApplication.clipboard().image()), LIGHT.series[0]).mean() > 0.03
    QGuiApplication.clipboard().clear()


def test_export_all_has_the_slip_though_it_draws_nothing(user, choose, tmp_path):
    tab = user.open_tab("jai-alai", seed=5)
    tab.model.commands.edit({"teams": 3, "slip": "win 1=5"})
    user.run(10)
    choose(tmp_path)
    with patch.object(outputs, "save_figure"):
        outputs.export_all(tab)
        user.settle()
    assert "win 1,1,5" in (tmp_path / "jai-alai-seed-5" / "slip.csv").read_text()


def test_export_all_and_the_log(user, tab, choose, tmp_path):
    user.run(100)
    user.press("F8")
    fill_the_lesson(user)
    choose(tmp_path)
    outputs.export_all(tab)
    user.settle()
    folder = tmp_path / f"{tab.session.game.name}-seed-5"
    names = {
        f"{page.name}{suffix}"
        for page in tab.session.game.pages
        if page.pace is Pace.QUICK and page.name not in ("slip", "mystery")  # which have nothing in them yet
        for suffix in (".png", ".svg", ".pdf", ".csv")
    }
    assert {path.name for path in folder.iterdir()} == names | {"game.png", "game.svg", "game.pdf"}
    for suffix in (".svg", ".pdf"):
        assert (
            np.abs(rendered(folder / f"game{suffix}")[:1190] - rendered(folder / "game.png")[:1190]).mean()
            < 6
        )
    choose(tmp_path / "log.txt")
    user.watch_the_step()
    outputs.save_log(tab)
    assert (tmp_path / "log.txt").read_text() == tab.game_panel.log.text() != ""


def test_no_export_has_words_meant_for_the_screen(user, tab):
    user.run(1000)
    fill_the_lesson(user)
    figures = {}
    tab.model.pages.study_for_export(
        lambda pages, results: figures.update(outputs._charts(tab, pages, results))
    )
    user.until(lambda: figures)
    for name, figure in figures.items():
        texts = " ".join(ElementTree.fromstring(figure_bytes(figure, ".svg")).itertext())
        assert not re.search(r"\b(Drag|Click|Press|Type|Run more)\b|seed \d+\. \d", texts), name
        sources = {
            "bets": "exact odds",
            "contestant": "exact odds",
            "teams": "skills",
            "groups": "class's own",
        }
        assert sources.get(name, "seed 5") in " ".join(texts.split()), name


@pytest.mark.parametrize("typed", ["12000", "80", "800.5"])
def test_a_size_that_cannot_be_used_is_refused_until_it_is_mended(user, typed):
    user.run(10)
    user.press("Ctrl+E")
    user.settle()
    dialog = user.dialog(ExportDialog)
    user.type(dialog.across, typed, enter=False)
    assert f"'{typed}' is not a whole number from 400 to 6,000" in dialog.preview.text()
    assert not dialog._save.isEnabled()
    user.type(dialog.across, "1,200", enter=False)
    dialog._copy.click()
    assert QGuiApplication.clipboard().image().width() == 1200


def test_the_caption_can_be_left_off(user):
    user.open_tab("plinko", seed=5)
    user.run(10)
    user.press("Ctrl+E")
    user.settle()
    dialog = user.dialog(ExportDialog)
    assert b"television" in figure_bytes(dialog._figure, ".svg")
    dialog.captioned.click()
    assert b"television" not in figure_bytes(dialog._figure, ".svg")
