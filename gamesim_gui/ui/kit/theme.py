"""The colours, sizes and spacings that the whole window shares."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from PySide6.QtCore import QObject, QSize, Qt, Signal, Slot
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QWidget

ThemeChoice: TypeAlias = Literal["system", "light", "dark"]

GAP = 8
MARGIN = 10
# The sizes of text are in pixels.
TEXT = 13
SMALL_TEXT = 12
TITLE_TEXT = 14
HEADLINE_TEXT = 18
USUAL_ROOM = (1280, 720)
"""The layout is designed for a window of this width and height, and is scaled up in a larger one."""
PRESENTING_ROOM = (1000, 560)
"""In presentation mode the layout is scaled up from this width and height, so everything is larger."""
BACK_ROW_TEXT = 14
"""The size of text in charts and tables in presentation mode, which makes 18 pixels at 1280 by 720."""
SHORT_WINDOW = 560
"""A window counts as short below this height, after scaling, and gives its results less room for text."""
SETTINGS_WIDTH = 184
ROW_HEIGHT = 22
WINDOW_SIZE = (1280, 720)
LEAST_WINDOW_SIZE = (960, 480)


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
    """The colour of each `Hue`: the Okabe-Ito colours, and some lighter and darker shades of them."""
    heat: tuple[str, str, str]

    def colour(self, index: int | None) -> str:
        return self.ink if index is None else self.series[index]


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
    series=(
        *("#0072b2", "#56b4e9", "#c4e2f5", "#d55e00", "#e3d21c", "#8a8f98", "#009e73", "#e69f00"),
        *("#cc79a7", "#6e2450", "#f0c9de", "#a3477b"),
    ),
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
    series=(
        *("#2f8fd0", "#a8d8f5", "#4d6a82", "#f06a2e", "#f0e442", "#9aa1ab", "#1fbf92", "#e69f00"),
        *("#cc79a7", "#f5d9e8", "#8a3a68", "#e3a6c8"),
    ),
    heat=("#1a2330", "#1f77b4", "#d9f0ff"),
)


class Paint:
    """The games' own colours, which are the same in both themes."""

    WHITE = "#ffffff"
    BLACK = "#14181f"
    SHADOW = "#40000000"
    GLASS = "#26ffffff"
    GOLD = "#f6c343"
    SILVER = "#cdd3da"
    BRONZE = "#d59763"
    SKY = "#8fd3ff"
    SKIN = "#e0ac83"
    WALL = "#2f8163"
    WALL_DARK = "#1e5b47"
    FLOOR = "#e2c08a"
    FLOOR_DARK = "#c9a066"
    FOUL = "#c8402f"
    WICKER = "#f0d49a"
    SHIRTS = (
        *("#d62d2d", "#1f5fd1", "#ffffff", "#1c9a45", "#1a1a1a", "#f7d519"),
        *("#7d4a22", "#7a35b0", "#f58220", "#f59ac4", "#14a3a8", "#8b939c"),
    )
    RAIL = "#f08a3c"
    DISK = "#ff5d73"
    DISK_RIM = "#ffe3e7"
    CURTAIN = "#a51f35"
    CURTAIN_DARK = "#6e1122"
    BOARDS = "#5b3f2c"
    DOOR = "#66799c"
    DOOR_DARK = "#44557a"
    DOORWAY = "#fff3cf"
    CAR = "#d92b2b"
    GOAT = "#a9a29a"
    GOAT_DARK = "#6f675f"
    HORN = "#4a3b2c"
    STAY = "#4fdcae"
    SWITCH = "#ffb52e"


class Tones(NamedTuple):
    """The colours of the ground that a game is drawn on, and of what shows against it."""

    deep: str
    raised: str
    glass: str
    soft: str
    ink: str
    odds: str
    gold: str


NIGHT = Tones("#172036", "#26365c", Paint.GLASS, "#b7c4de", Paint.WHITE, Paint.SKY, Paint.GOLD)
PAPER = Tones(Paint.WHITE, Paint.WHITE, "#1a000000", "#566273", Paint.BLACK, "#0063a0", "#a86f00")


@lru_cache(maxsize=256)
def font(pixels: float, bold: bool = False) -> QFont:
    chosen = QFont(QGuiApplication.font().family())
    chosen.setPixelSize(max(1, round(pixels)))
    chosen.setBold(bold)
    # Text is scaled after it is measured, in the views and in exports, and hinting would not scale with it.
    chosen.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return chosen


def readable_on(colour: str | QColor) -> str:
    """Return black or white, whichever can be read on this colour."""
    ground = QColor(colour)
    lightness = 0.3 * ground.redF() + 0.59 * ground.greenF() + 0.11 * ground.blueF()
    return Paint.BLACK if lightness > 0.5 else Paint.WHITE


class Appearance(QObject):
    """How the whole window is drawn just now: its theme, its scale and its mode."""

    changed = Signal()

    def __init__(self, window: QWidget, choice: ThemeChoice, animate: bool) -> None:
        super().__init__(window)
        self._window = window
        self.choice = choice
        self.animate = animate
        self.presenting = False
        self.short = False
        self.scale = 1.0
        self.theme = LIGHT
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.apply)
        self.apply()

    def fit(self, size: QSize) -> None:
        """Choose the scale for a window of this size, and apply it if anything has changed."""
        width, height = PRESENTING_ROOM if self.presenting else USUAL_ROOM
        scale = max(1, int(10 * min(size.width() / width, size.height() / height) + 0.2) / 10)
        short = size.height() / scale < SHORT_WINDOW
        if (scale, short) != (self.scale, self.short):
            self.scale = scale
            self.short = short
            self.apply()

    @property
    def chart_scale(self) -> float:
        """The scale of charts, which is larger for the back row and smaller in a short window."""
        if self.presenting:
            return self.px(BACK_ROW_TEXT) / SMALL_TEXT
        return self.scale * (0.85 if self.short else 1)

    def px(self, size: float) -> int:
        return round(size * self.scale)

    def hold_width(self, widget: QWidget, width: float) -> None:
        """Fix a widget's width, and keep it in step with the scale."""
        self.changed.connect(lambda: widget.setFixedWidth(self.px(width)))
        widget.setFixedWidth(self.px(width))

    @Slot()
    def apply(self) -> None:
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        self.theme = DARK if self.choice == "dark" or (self.choice == "system" and system_is_dark) else LIGHT
        sheet = _style_sheet(self.theme, self.scale, BACK_ROW_TEXT if self.presenting else TEXT)
        if self._window.styleSheet() != sheet:
            QApplication.setPalette(_palette(self.theme))
            # A sheet on the application would restyle a tab's widgets at every level of their nesting.
            self._window.setStyleSheet(sheet)
        self.changed.emit()


def _palette(theme: Theme) -> QPalette:
    palette = QPalette(QColor(theme.button), QColor(theme.window))
    role = QPalette.ColorRole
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


def _style_sheet(t: Theme, scale: float, table_text: int) -> str:
    def px(size: float) -> str:
        return f"{round(size * scale)}px"

    def padding(down: float, across: float, less: int = 0) -> str:
        return f"padding: {round(down * scale) - less}px {round(across * scale) - less}px;"

    return f"""
    QWidget {{ font-size: {px(TEXT)}; }}
    QLabel[role=detail] {{ font-size: {px(TEXT - 1)}; }}
    QLabel[role=note] {{ font-size: {px(TEXT - 1)}; color: {t.muted}; }}
    QLabel[role=problem] {{ font-size: {px(TEXT - 1)}; color: {t.danger}; }}
    QFrame[role=card] {{ background: {t.panel}; border: 1px solid {t.grid}; border-radius: 8px; }}
    QFrame[role=notice] {{ background: {t.tint}; border-radius: 6px; }}
    QFrame[role=alarm] {{ background: {t.danger_tint}; border-radius: 6px; }}
    QPushButton {{ background: {t.button}; color: {t.ink}; border: 1px solid {t.line}; border-radius: 6px;
                   {padding(5, 8)} outline: none; }}
    QPushButton:hover {{ background: {t.tint}; }}
    QPushButton:checked, QPushButton:pressed {{ background: {t.tint}; border-color: {t.accent}; }}
    QPushButton:disabled {{ color: {t.line}; background: transparent; }}
    QPushButton:focus {{ border: 2px solid {t.accent}; {padding(5, 8, 1)} }}
    QPushButton::menu-indicator {{ subcontrol-position: right center; right: {px(3)}; }}
    QPushButton[role=menu] {{ font-size: {px(TEXT - 1)}; {padding(3, 7)} padding-right: {px(18)}; }}
    QPushButton[role=small] {{ font-size: {px(TEXT - 1)}; {padding(3, 7)} }}
    QPushButton[role=small]:focus {{ {padding(3, 7, 1)} }}
    QPushButton[role=view] {{ font-size: {px(TEXT - 1)}; background: {t.window}; border-color: transparent;
                              border-radius: 0; {padding(3, 7)} }}
    QPushButton[role=view]:hover {{ background: {t.tint}; }}
    QPushButton[role=view]:focus {{ border-color: {t.ink}; {padding(3, 7, 1)} }}
    QPushButton[role=view]:checked {{ background: {t.accent}; color: {t.on_accent}; }}
    QPushButton[role=page] {{ background: transparent; color: {t.muted}; border: none; border-radius: 0;
                              border-bottom: {px(2)} solid {t.grid}; {padding(4, 7)} }}
    QPushButton[role=page]:hover, QPushButton[role=page]:focus {{ background: {t.tint}; }}
    QPushButton[role=page]:checked {{ color: {t.accent}; border-bottom-color: {t.accent}; }}
    QPushButton[role=primary], QPushButton[role=invite] {{
        background: {t.accent}; border-color: {t.accent}; color: {t.on_accent}; font-weight: bold; }}
    QPushButton[role=primary]:focus, QPushButton[role=invite]:focus {{ border-color: {t.ink}; }}
    QPushButton[role=primary]:disabled {{ background: {t.line}; border-color: {t.line}; }}
    QPushButton[role=invite] {{ font-size: {px(HEADLINE_TEXT)}; {padding(12, 26)} border-width: 2px; }}
    QPushButton[role=stay], QPushButton[role=switch] {{ font-size: {px(TITLE_TEXT + 1)}; font-weight: bold;
        color: {Paint.BLACK}; background: {Paint.STAY}; border: 2px solid transparent; padding: 0; }}
    QPushButton[role=switch] {{ background: {Paint.SWITCH}; }}
    QPushButton[role=stay]:hover, QPushButton[role=switch]:hover,
    QPushButton[role=stay]:focus, QPushButton[role=switch]:focus {{ border-color: {Paint.WHITE}; }}
    QLineEdit {{ background: {t.panel}; border: 1px solid {t.line}; border-radius: 4px; padding: {px(2)}; }}
    QLineEdit:focus, QAbstractItemView:focus, QPlainTextEdit:focus {{ border: 1px solid {t.accent}; }}
    QLineEdit[role=wrong], QAbstractSpinBox[role=wrong] {{ background: {t.danger_tint}; color: {t.danger}; }}
    QAbstractItemView, QPlainTextEdit {{ border: 1px solid {t.line}; }}
    QHeaderView {{ border: none; }}
    QTableView, QTableView QHeaderView, QTableView QLineEdit {{ font-size: {px(table_text)}; }}
    QTableView {{ selection-background-color: {t.tint}; selection-color: {t.ink}; outline: none; }}
    QCheckBox::indicator {{ width: {px(13)}; height: {px(13)}; }}
    QCheckBox::indicator:unchecked {{ width: {px(11)}; height: {px(11)};
        background: {t.panel}; border: 1px solid {t.muted}; border-radius: 2px; }}
    QCheckBox::indicator:unchecked:focus {{ border-color: {t.accent}; background: {t.tint}; }}
    QSlider {{ min-height: {px(18)}; }}
    QSlider::groove:horizontal {{ background: {t.line}; height: {px(4)}; border-radius: 2px; }}
    QSlider::handle:horizontal {{ background: {t.accent}; width: {2 * round(5 * scale) + round(4 * scale)}px;
                                  margin: -{px(5)} 0; border-radius: {px(6)}; }}
    QSlider::handle:horizontal:focus {{ background: {t.ink}; }}
    QTabBar::tab {{ font-size: {px(TITLE_TEXT)}; font-weight: bold; color: {t.muted}; {padding(5, 16)}
                    border-bottom: 3px solid transparent; }}
    QTabBar::tab:selected {{ color: {t.ink}; border-bottom-color: {t.accent}; }}
    QTabBar::tab:focus {{ background: {t.tint}; }}
    QProgressBar {{ background: {t.grid}; border: none; border-radius: 2px; max-height: {px(4)}; }}
    QProgressBar::chunk {{ background: {t.accent}; border-radius: 2px; }}
    QToolTip {{ background: {t.panel}; color: {t.ink}; border: 1px solid {t.line}; padding: 4px; }}
    """
