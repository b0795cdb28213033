"""Adding and reading the commands' flags. Most are made from a game's settings."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from gamesim_gui.engine.settings import SettingsError, limits
from gamesim_gui.files.disk import IMAGE_SUFFIXES
from gamesim_gui.files.for_scripts import flag_of
from gamesim_gui.report.game import Game
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import match

T = TypeVar("T")

FORCE_ADVICE = "Choose another name, or add --force."
_NEVER_TWICE = (
    *("--sweep", "--replay", "--repeat", "--payoffs", "--slip", "--slot", "--rate", "--chart-name"),
    *("--save", "--csv", "--each", "--chart", "--feedback"),
)


class _Store(argparse.Action):
    """A flag that takes one value. A second overrides it, unless a person would expect both to be used."""

    def __call__(self, parser: Any, options: argparse.Namespace, value: Any, flag: str | None = None) -> None:
        if flag in _NEVER_TWICE and getattr(options, self.dest) not in (self.default, value):
            raise InputError(f"{flag} is given twice, and takes one value")
        setattr(options, self.dest, value)


class Parser(argparse.ArgumentParser):
    """A parser that says what is wrong in one line, without the usage."""

    def __init__(self, command: str, description: str) -> None:
        super().__init__(f"gamesim {command}", description=description, allow_abbrev=False)
        self.register("action", None, _Store)

    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def typed(read: Callable[[str], T]) -> Callable[[str], T]:
    """Turn a reader of text into a flag's type, so that argparse passes on the reader's own message."""

    def convert(text: str) -> T:
        try:
            return read(text)
        except InputError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return convert


def add_rule_flags(parser: Parser, kind: type[Game]) -> None:
    group = parser.add_argument_group("rules")
    flags = dict.fromkeys([f"--{kind().wording.preset_noun}", "--preset"])
    group.add_argument(
        *flags, dest="preset", metavar="NAME", help="Named settings, which other flags override."
    )
    for name, field in kind.settings_type.model_fields.items():
        flag = flag_of(name)
        text = (field.description or "").replace("%", "%%")
        if field.annotation is bool:
            group.add_argument(flag, dest=name, action=argparse.BooleanOptionalAction, help=text)
            continue
        span = f" From {ends[0]} to {ends[1]}." if (ends := limits(field)) else ""
        default = f" Default: {field.default}." if field.default else ""
        group.add_argument(flag, dest=name, metavar="N" if span else "VALUE", help=text + span + default)


def add_stream_flag(parser: Parser, kind: type[Game]) -> None:
    parser.set_defaults(stream="all")
    if noun := kind.stream_noun:
        parser.add_argument(
            f"--{noun}", dest="stream", metavar="NAME", help=f"One {noun}, or all (the default)."
        )


def game_from(options: argparse.Namespace, kind: type[Game]) -> Game:
    values: dict[str, Any] = {}
    if options.preset:
        from gamesim_gui.engine.presets import presets

        known = presets(kind.name)
        values |= known[match(options.preset, list(known), kind().wording.preset_noun)].values
    values |= {
        name: given
        for name in kind.settings_type.model_fields
        if (given := getattr(options, name)) is not None
    }
    try:
        return kind(kind.settings_type.read(values))
    except SettingsError as error:
        problems = (f"{flag_of(name)}: {reason}" for name, reason in error.problems.items())
        raise InputError("; ".join(problems)) from None


def stream_from(options: argparse.Namespace, game: Game) -> int | None:
    """Return the stream that the flags name, or None if they ask for all."""
    return None if options.stream.lower() == "all" else game.stream(options.stream)


def _image(text: str) -> Path:
    if Path(text).suffix.lower() not in IMAGE_SUFFIXES:
        raise InputError(f"{text!r} must end in {', '.join(IMAGE_SUFFIXES)}")
    return Path(text)


def _pick(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"{text!r} is not of the form NAME=VALUE")
    return name, value


def add_force_flag(parser: Parser) -> None:
    parser.add_argument("--force", action="store_true", help="Replace a file that would otherwise be kept.")


def add_chart_flag(parser: argparse._ActionsContainer, text: str) -> None:
    parser.add_argument("--chart", type=typed(_image), metavar="FILE", help=text)


def add_output_flags(parser: Parser) -> None:
    add_force_flag(parser)
    group = parser.add_argument_group("output")
    group.add_argument("--json", action="store_true", help="Print the rates, and any --page, as JSON.")
    group.add_argument("--csv", type=Path, metavar="FILE", help="Write the rates, or the --page, as CSV.")
    group.add_argument(
        "--each", type=Path, metavar="FILE", help="Write a row for each trial as CSV, up to a million."
    )
    add_chart_flag(group, "Write a chart as .png, .svg or .pdf.")
    group.add_argument("--chart-name", metavar="PAGE", help="The page whose chart to write.")
    group.add_argument(
        "--page", action="append", default=[], help="Print this page's table, such as fit. May repeat."
    )
    group.add_argument(
        "--show",
        action="append",
        default=[],
        type=typed(_pick),
        metavar="NAME=VALUE",
        help="A page's choice, such as span=end or runs=1000. May repeat.",
    )
