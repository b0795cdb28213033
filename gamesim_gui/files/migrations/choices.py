"""Settings, picks and switches, from the names and meanings that earlier releases gave them."""

from collections.abc import Mapping
from typing import Any

from gamesim_gui.games.plinko.settings import TELEVISION_PRIZES

# Picks were saved under their bare names. This is pinned, so that a later page never gets another's pick.
_NAMES_BY_PAGE = {
    "shared": ("rate", "slot", "classes"),
    "class": ("class-view",),
    "repeat": ("size", "runs", "tail", "repeat-view"),
    "compare": ("compare-view", "setting", "sweep-size"),
    "convergence": ("span",),
    "speed-up": ("speed-size",),
    "trifectas": ("order",),
    "heat-map": ("winner",),
    "bets": ("bet", "ticket"),
    "season": ("bankroll", "stake", "games"),
    "fairest": ("targets",),
    "bins": ("range",),
    "doubling": ("measure",),
    "contestant": ("disks",),
    "tree": ("branches",),
}
_PAGE_OF = {name: page for page, names in _NAMES_BY_PAGE.items() for name in names}
_UNTOUCHED_GUESS = "Standard"
"""What a reveal saved as the guess, even if the player had made none."""


def picks_with_pages(saved: Mapping[str, str]) -> dict[str, str]:
    """Return saved picks under today's keys. Texts that were never picks are left to `memories_among`."""
    picks = {}
    for key, text in saved.items():
        if "." in key:
            picks[key] = text
        elif key in _PAGE_OF:
            picks[f"{_PAGE_OF[key]}.{key}"] = text
        elif key.endswith("-range"):
            picks[f"compare.{key}"] = text
    return picks


def memories_among(saved: Mapping[str, str]) -> dict[str, Any]:
    """Return the pages' memories that were saved among the picks: a mystery host, and the slip's rows."""
    memories: dict[str, Any] = {}
    if token := saved.get("mystery"):
        revealed_guess = saved.get("revealed-guess", "")
        guess = saved.get("guess", "")
        if revealed_guess not in ("", _UNTOUCHED_GUESS):
            guess = revealed_guess
        memories["trickster"] = {
            "token": token,
            "seen": saved.get("seen", ""),
            "guess": guess,
            "is_revealed": bool(revealed_guess),
        }
    if rows := saved.get("slip-rows"):
        memories["bets"] = rows.split(";")
    return memories


def with_mystery_moved(page: str, memories: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
    """Return the open page and the memories, with a mystery moved from `trickster` to its own page."""
    moved = dict(memories)
    if isinstance(mystery := moved.pop("trickster", None), dict):
        moved.setdefault("mystery", mystery)
        if page == "trickster" and mystery.get("token"):
            page = "mystery"
    return page, moved


def with_one_answers_switch(saved: Any) -> Any:
    """Hide the answers in a page's saved state, if either of the two switches that it once had was off."""
    if isinstance(saved, dict) and False in (saved.get("show_exact"), saved.get("show_headline")):
        return saved | {"show_answers": False}
    return saved


def settings_of_format_1(values: dict[str, Any]) -> dict[str, Any]:
    """Return a run's settings with the television prizes, if it had them by default in format 1.

    A Plinko board with no walls and nine bins did.
    """
    had_them = values.get("walls") is False and values.get("rows") == 8 and not values.get("prizes")
    return values | {"prizes": TELEVISION_PRIZES} if had_them else values
