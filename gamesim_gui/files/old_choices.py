"""Earlier releases saved a pick under its choice's bare name. This gives each such pick its page."""

from collections.abc import Mapping
from typing import Any

# This is pinned, so that a page which is added later never gets a pick that was made for another.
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
"""A reveal saved this as the guess even if the player had made none."""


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
