"""The kinds of bet."""

import re
from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple, TypeAlias

from gamesim_gui.text.typed import quoted

Teams: TypeAlias = tuple[int, ...]


class BetKind(NamedTuple):
    title: str
    label: str
    """Of one ticket's rate, with a place for its teams."""
    teams: int
    """How many a ticket names."""
    places: int
    """How far down the finish they may come."""
    in_order: bool = False

    def tickets(self, finish: Teams) -> Iterable[Teams]:
        """Those that win."""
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


def dashed(teams: Iterable[int]) -> str:
    return "-".join(map(str, teams))


def bet_name(typed: str, teams: int) -> str:
    """As its payoff is filed. Raises ValueError if it is no bet on so many teams."""
    word, _, rest = typed.strip().lower().partition(" ")
    kind, named = BETS.get(word), [int(number) for number in re.findall(r"\d{1,3}", rest)]
    if not (
        kind and len(set(named)) == len(named) == kind.teams and all(1 <= team <= teams for team in named)
    ):
        raise ValueError(f"{quoted(typed.strip())} is not a bet on {teams} teams, like win 1 or exacta 1-4")
    return f"{word} {dashed(named if kind.in_order else sorted(named))}"
