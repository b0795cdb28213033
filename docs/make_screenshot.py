"""Makes the docs' pictures from the real window.

screenshot.png has a tab for each game, and Samples in the dark theme. window.png is the guide's first run.
"""

import os
import tempfile
import time
from pathlib import Path

from gamesim_gui.engine.run import Run

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication

from gamesim_gui.report.pages.samples.choices import COUNT, EARLIER_SIZE
from gamesim_gui.report.shared_choices import ANY_RATE
from gamesim_gui.ui.shell.window import Window

WIDTH, HEIGHT = 1280, 720
GAP = 16


def wait(seconds):
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        QApplication.processEvents()
        time.sleep(0.005)


def stage(window, index, steps, page="", trials=20_000):
    window.tabs.setCurrentIndex(index)
    tab = window.tab
    tab.model.runs.adopt(Run.empty(tab.session.game, seed=2))
    tab.display.trials.set(f"{trials:,}")
    tab.model.commands.run()
    wait(2.5)
    tab.display.page.set(page)
    for _ in range(steps):
        tab.model.commands.step()
    return tab


def scenes(window):
    tab = stage(window, 0, steps=9)
    tab.game_panel.live_odds.setChecked(True)
    wait(2)
    tab.playback.focus.at += 0.3  # with the ball in the air
    tab.playback.moved.emit()
    yield
    tab = stage(window, 1, steps=0, page="bins")
    tab.settings.stream_box.activated.emit(5)
    tab.transport.speed.setValue(75)
    tab.model.commands.watch()
    wait(2)
    yield
    tab.model.commands.watch()
    stage(window, 2, steps=4)
    yield
    window.use_theme("dark")
    model = stage(window, 1, steps=0, page="repeat").model
    for choice, text in ((ANY_RATE, "E mean prize"), (EARLIER_SIZE, "10"), (COUNT, "2000")):
        model.choices.choose(choice, text)
    yield


app = QApplication([])
app.setStyle("Fusion")
sheet = QImage(2 * WIDTH + GAP, 2 * HEIGHT + GAP, QImage.Format.Format_RGB32)
sheet.fill("white")
with tempfile.TemporaryDirectory() as home, QPainter(sheet) as painter:
    main = Window(Path(home))
    main.resize(WIDTH, HEIGHT)
    main.show()
    stage(main, 2, steps=0, trials=1000)
    main.grab().save(str(Path(__file__).with_name("window.png")))
    for place, _ in enumerate(scenes(main)):
        wait(1)
        row, column = divmod(place, 2)
        painter.drawPixmap(QRect(column * (WIDTH + GAP), row * (HEIGHT + GAP), WIDTH, HEIGHT), main.grab())
    main.close()
sheet.save(str(Path(__file__).with_name("screenshot.png")))
