"""The kinds of bet, and reading a bet as it is typed."""

import re
from collections.abc import Iterable
from itertools import combinations, product
from typing import NamedTuple, TypeAlias

from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import quoted

Teams: TypeAlias = tuple[int, ...]


class BetKind(NamedTuple):
    title: str
    label: str
    """A template for the label of one ticket's chance of winning, to fill in with its teams."""
    teams: int
    """How many teams a ticket names."""
    places: int
    """How many of the top places a ticket's teams must finish within."""
    in_order: bool = False

    def tickets(self, finish: Teams) -> Iterable[Teams]:
        top = finish[: self.places]
        return [top] if self.in_order else combinations(sorted(top), self.teams)


BETS = {
    "win": BetKind("Win (first)", "Team {} wins", teams=1, places=1),
    "place": BetKind("Place (first or second)", "Place bet on {} (top two)", teams=1, places=2),
    "show": BetKind("Show (top three)", "Show bet on {} (top three)", teams=1, places=3),
    "quiniela": BetKind("Quiniela (top two, any order)", "Quiniela {}", teams=2, places=2),
    "exacta": BetKind("Exacta (top two, in order)", "Exacta {}", teams=2, places=2, in_order=True),
    "trifecta": BetKind("Trifecta (top three, in order)", "Trifecta {}", teams=3, places=3, in_order=True),
}


_SPELLINGS = {"perfecta": "exacta", "quinella": "quiniela", "quinela": "quiniela"}


def dashed(teams: Iterable[int]) -> str:
    return "-".join(map(str, teams))


def teams_named_in(bet: str) -> list[int]:
    """Return the teams whose numbers are in a bet's name, once each and in order."""
    return list(dict.fromkeys(map(int, re.findall(r"\d+", bet))))


class Bet(NamedTuple):
    """A bet's name, its kind and the tickets that it buys. A box or a wheel buys several."""

    name: str
    kind: str
    tickets: tuple[Teams, ...]


def _separator_in(teams: str) -> str:
    """Return the pattern that separates the finishing places in a typed bet, such as the `-` in `4-1`."""
    if "/" in teams:
        return "/"
    return "-" if "-" in teams else r"[\s,]+"


def read_bet(typed: str, teams: int) -> Bet:
    """Read a bet such as `win 1`, `exacta 4-1`, `trifecta box 1-2-4` or `trifecta 1/2,4/all`.

    Text that is no bet on so many teams raises InputError.
    """
    found = re.fullmatch(
        r"([a-z]+)\s*(box)?(?:\s*(?:wheel|key))?\s*#?([\d\s,/al-]{1,120}?)\s*(box)?",
        typed.strip().lower().replace("–", "-"),
    )
    word = _SPELLINGS.get(found[1], found[1]) if found else ""
    wrong = InputError(
        f"{quoted(typed.strip())} is not a bet. Number the teams from 1 to {teams}, as in win 1, exacta 1-4,"
        " trifecta box 1-2-4 or exacta 1/all"
    )
    if not found or word not in BETS:
        raise wrong
    kind = BETS[word]
    boxed = bool(found[2] or found[4])
    rest = found[3]
    parts = [rest] if boxed else re.split(_separator_in(rest), rest)
    lists = [
        sorted(range(1, teams + 1) if "all" in part else {int(each[:4]) for each in re.findall(r"\d+", part)})
        for part in parts
    ]
    if boxed:
        lists *= kind.teams
    if len(lists) != kind.teams or not all(1 <= team <= teams for each in lists for team in each):
        raise wrong
    orders = (order for order in product(*lists) if len(set(order)) == len(order))
    tickets = tuple(dict.fromkeys(order if kind.in_order else tuple(sorted(order)) for order in orders))
    if not tickets or (kind.teams == 1 and len(tickets) > 1):
        raise wrong
    if len(tickets) == 1:
        named = dashed(tickets[0])
    elif boxed:
        named = f"box {dashed(lists[0])}"
    else:
        named = "/".join("all" if len(each) == teams else ",".join(map(str, each)) for each in lists)
    return Bet(f"{word} {named}", word, tickets)
