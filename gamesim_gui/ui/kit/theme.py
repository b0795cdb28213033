"""Every colour, size and spacing."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, TypeAlias

from PySide6.QtCore import QObject, Qt, Signal, Slot
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

ThemeChoice: TypeAlias = Literal["system", "light", "dark"]

GAP = 8
MARGIN = 10
TEXT, SMALL_TEXT, TITLE_TEXT, HEADLINE_TEXT = 13, 11, 14, 18
"""In pixels."""
PRESENTATION_SCALE, ROOMY_SCALE = 1.5, 1.25
ROOMY_WINDOW_SIZE = (1600, 900)
"""From this size up, the results and the narration are larger."""
SETTINGS_WIDTH = 196
LOG_HEIGHT = 92
WINDOW_SIZE, LEAST_WINDOW_SIZE = (1280, 720), (1000, 600)


@dataclass(frozen=True)
class Theme:
    window: str
    panel: str
    button: str
    ink: str
    muted: str
    line: str
    grid: str
    accent: str
    on_accent: str
    tint: str
    danger: str
    danger_tint: str
    band: str
    series: tuple[str, ...]
    """Okabe-Ito colours. The first three also differ in lightness, for greyscale print."""
    heat: tuple[str, str, str]

    def colour(self, index: int | None) -> str:
        return self.ink if index is None else self.series[index % len(self.series)]


LIGHT = Theme(
    window="#eef1f5",
    panel="#ffffff",
    button="#ffffff",
    ink="#1b2430",
    muted="#566273",
    line="#c3cbd6",
    grid="#e6eaef",
    accent="#0063a0",
    on_accent="#ffffff",
    tint="#dcecf7",
    danger="#b3360b",
    danger_tint="#fde9e0",
    band="#dde3ea",
    series=("#0072b2", "#e69f00", "#b5dcf4", "#d55e00", "#009e73", "#cc79a7", "#56b4e9", "#777777"),
    heat=("#f4f9fd", "#56b4e9", "#03325a"),
)
DARK = replace(
    LIGHT,
    window="#161b22",
    panel="#212833",
    button="#2d3644",
    ink="#eef2f6",
    muted="#a5b1c0",
    line="#46525f",
    grid="#303946",
    accent="#56b4e9",
    on_accent="#0b1620",
    tint="#27435a",
    danger="#ffa47d",
    danger_tint="#4a2a20",
    band="#37424f",
    series=("#3a9ad9", "#e69f00", "#4d6a82", "#f07a2e", "#1fbf92", "#cc79a7", "#a8d8f5", "#aaaaaa"),
    heat=("#1a2330", "#1f77b4", "#d9f0ff"),
)


class Paint:
    """The games' own colours, which are the same in both themes."""

    WHITE, BLACK, SHADOW, GLASS = "#ffffff", "#14181f", "#40000000", "#26ffffff"
    GOLD, SILVER, BRONZE = "#f6c343", "#cdd3da", "#d59763"
    NIGHT, DUSK, MIST = "#172036", "#26365c", "#b7c4de"
    SKY = "#8fd3ff"
    SKIN = "#e0ac83"
    WALL, WALL_DARK, FLOOR, FLOOR_DARK, FOUL, WICKER = (
        "#2f8163",
        "#1e5b47",
        "#e2c08a",
        "#c9a066",
        "#c8402f",
        "#f0d49a",
    )
    SHIRTS = (
        *("#d62d2d", "#1f5fd1", "#ffffff", "#1c9a45", "#1a1a1a", "#f7d519"),
        *("#7d4a22", "#7a35b0", "#f58220", "#f59ac4", "#14a3a8", "#8b939c"),
    )
    RAIL, DISK, DISK_RIM = "#f08a3c", "#ff5d73", "#ffe3e7"
    CURTAIN, CURTAIN_DARK, BOARDS = "#a51f35", "#6e1122", "#5b3f2c"
    DOOR, DOOR_DARK, DOORWAY = "#2f7fc4", "#1f5a91", "#fff3cf"
    CAR, GOAT, GOAT_DARK, HORN = "#d92b2b", "#a9a29a", "#6f675f", "#4a3b2c"
    STAY, SWITCH = "#8fd3ff", "#ffb52e"


@lru_cache(maxsize=256)
def font(pixels: float, bold: bool = False) -> QFont:
    chosen = QFont(QGuiApplication.font().family())
    chosen.setPixelSize(max(1, round(pixels)))
    chosen.setBold(bold)
    # Text is scaled after it is measured, in the views and in exports, and hinting would not scale with it.
    chosen.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return chosen


def readable_on(colour: str | QColor) -> str:
    red, green, blue = QColor(colour).redF(), QColor(colour).greenF(), QColor(colour).blueF()
    return Paint.BLACK if 0.3 * red + 0.59 * green + 0.11 * blue > 0.55 else Paint.WHITE


class Look(QObject):
    """How the whole window is drawn just now."""

    changed = Signal()

    def __init__(self, parent: QObject, choice: ThemeChoice, animate: bool) -> None:
        super().__init__(parent)
        self.choice = choice
        self.animate = animate
        self.presenting = self.roomy = False
        self.theme = LIGHT
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.apply)
        self.apply()

    @property
    def scale(self) -> float:
        return (PRESENTATION_SCALE if self.presenting else 1) * (ROOMY_SCALE if self.roomy else 1)

    @Slot()
    def apply(self) -> None:
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        self.theme = DARK if self.choice == "dark" or (self.choice == "system" and system_is_dark) else LIGHT
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        if app.styleSheet() != (sheet := _style_sheet(self.theme, self.scale)):
            app.setPalette(_palette(self.theme))
            app.setStyleSheet(sheet)
        self.changed.emit()


def _palette(theme: Theme) -> QPalette:
    palette, role = QPalette(QColor(theme.button), QColor(theme.window)), QPalette.ColorRole
    for colour, roles in (
        (theme.ink, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (theme.panel, (role.Base, role.ToolTipBase)),
        (theme.window, (role.AlternateBase,)),
        (theme.accent, (role.Highlight, role.Link, role.Accent)),
        (theme.on_accent, (role.HighlightedText,)),
        (theme.muted, (role.PlaceholderText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(
            QPalette.ColorGroup.Disabled, each, QColor(theme.muted).lighter(150 if theme is LIGHT else 65)
        )
    return palette


def _style_sheet(t: Theme, scale: float) -> str:
    return f"""
    QWidget {{ font-size: {TEXT}px; }}
    QLabel[role=headline] {{ font-size: {HEADLINE_TEXT * scale:.0f}px; font-weight: bold; }}
    QLabel[role=caption] {{ font-size: {TITLE_TEXT * scale:.0f}px; }}
    QLabel[role=detail] {{ font-size: {(TEXT - 1) * scale:.0f}px; }}
    QLabel[role=note] {{ font-size: {(TEXT - 1) * scale:.0f}px; color: {t.muted}; }}
    QLabel[role=hint] {{ color: {t.muted}; padding-bottom: 4px; }}
    QLabel[role=problem] {{ font-size: {TEXT - 1}px; color: {t.danger}; }}
    QFrame[role=card] {{ background: {t.panel}; border: 1px solid {t.grid}; border-radius: 8px; }}
    QFrame[role=notice] {{ background: {t.tint}; border-radius: 6px; }}
    QFrame[role=alarm] {{ background: {t.danger_tint}; border-radius: 6px; }}
    QPushButton {{ background: {t.button}; color: {t.ink}; border: 1px solid {t.line}; border-radius: 6px;
                   padding: 5px 8px; outline: none; }}
    QPushButton:hover {{ background: {t.tint}; }}
    QPushButton:checked, QPushButton:pressed {{ background: {t.tint}; border-color: {t.accent}; }}
    QPushButton:disabled {{ color: {t.line}; background: transparent; }}
    QPushButton:focus {{ border: 2px solid {t.accent}; padding: 4px 7px; }}
    QPushButton::menu-indicator {{ width: 0; }}
    QPushButton[role=small] {{ font-size: {TEXT - 1}px; padding: 3px 7px; }}
    QPushButton[role=small]:focus {{ padding: 2px 6px; }}
    QPushButton[role=primary], QPushButton[role=invite] {{
        background: {t.accent}; border-color: {t.accent}; color: {t.on_accent}; font-weight: bold; }}
    QPushButton[role=primary]:focus, QPushButton[role=invite]:focus {{ border-color: {t.ink}; }}
    QPushButton[role=primary]:disabled {{ background: {t.line}; border-color: {t.line}; }}
    QPushButton[role=invite] {{ font-size: {HEADLINE_TEXT * scale:.0f}px;
                                padding: 12px 26px; border-width: 2px; }}
    QLineEdit {{ background: {t.panel}; border: 1px solid {t.line}; border-radius: 4px; padding: 2px; }}
    QLineEdit:focus, QAbstractItemView:focus, QPlainTextEdit:focus {{ border: 1px solid {t.accent}; }}
    QAbstractItemView, QPlainTextEdit {{ border: 1px solid {t.line}; }}
    QCheckBox::indicator:unchecked {{
        background: {t.panel}; border: 1px solid {t.muted}; border-radius: 2px; }}
    QCheckBox::indicator:unchecked:focus {{ border: 2px solid {t.accent}; }}
    QTabWidget::pane {{ border: none; }}
    QTabBar::tab {{ font-size: {TITLE_TEXT}px; font-weight: bold; color: {t.muted}; padding: 6px 20px;
                    border-bottom: 3px solid transparent; }}
    QTabBar::tab:selected {{ color: {t.ink}; border-bottom-color: {t.accent}; }}
    QTabBar::tab:focus {{ background: {t.tint}; }}
    QProgressBar {{ background: {t.grid}; border: none; border-radius: 2px; max-height: 5px; }}
    QProgressBar::chunk {{ background: {t.accent}; border-radius: 2px; }}
    QTableView, QHeaderView::section {{ font-size: {TEXT - 1}px; }}
    QToolTip {{ background: {t.panel}; color: {t.ink}; border: 1px solid {t.line}; padding: 4px; }}
    """
