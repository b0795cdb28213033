"""What the words beside a number mean: the outcome that it is about, and its role."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple, TypeAlias

from gamesim_gui.classroom.vocabulary.outcomes import Outcome, Vocabulary, Words, is_negated, word_set
from gamesim_gui.classroom.vocabulary.tokens import Number, Token, tokens_of
from gamesim_gui.text.words import plural

Role: TypeAlias = Literal[
    "hits",  # Wins: 331
    "misses",  # Losses: 669
    "size",  # Games: 1000
    "share",  # Win rate: 0.331
    "mean",  # Average prize: 2557.90
    "sum",  # Winnings: $25,579
    "plain",  # a number with no telling word
    "second",  # the 1000 of `stay 331 1000`, which has the same words as a number before it
    "remark",  # Best by: 338. This must follow from the results
    "theory",  # Expected: 333. Unless it stands beside a result, arithmetic must confirm it
    "aside",  # Standard deviation: 14.9
]
SET_ASIDE: tuple[Role, ...] = ("theory", "aside")
NO_RESULT: tuple[Role, ...] = (*SET_ASIDE, "remark")

OBSERVED = word_set("observed simulated actual got empirical measured experimental estimated")
_LABEL_NOUNS = word_set(
    "run test experiment batch step top rank index no student name pair group table period class section room"
    " id lab homework hw assignment project program problem exercise question part task version"
    " seed contestant strategy scenario case method option"
)
"""A number after one of these words is a label and not a result, as in `Run 3`."""
_TRIAL_NOUNS = word_set("game trial round play attempt simulation sim iteration repetition sample match loop")
_SIZES = word_set(
    "n total totals sum overall runs reps experiments played tried ran dropped repeated"
    " replicate replications simulate running dropping"
)
_WINS = word_set("win wins won winning winner winners victories success successes correct hit hits")
_LOSSES = word_set(
    "lose loses lost loss losses losing loser losers fail fails failed failing failure failures wrong"
    " incorrect unsuccessful defeat defeats miss misses missed"
)
_COUNTS = word_set("count counts occurrences occurences frequency frequencies freq tally distribution")
_MEANS = word_set("mean means average averages averaged avg")
_REMARKS = word_set(
    "best worst better worse most least highest lowest more less fewer max min maximum minimum mode peak"
    " twice leads ahead advantage improvement gain gap"
)
_CIRCUMSTANCES = word_set("seed time thread threads cores workers date year speed selection choice")
"""A number beside one of these words is ignored, unless it has an outcome: `Stay wins this time: 500`."""
_FILLER = word_set(
    "a an the i we you it he she they my our your their is are was were be been has have had do does did"
    " of out in into on at to from by for with and or if when while after over that this who which each"
    " per all every always never not no without times time number numbers num result results final summary"
    " outcome landed lands land landing ended end finished finish first 1st came get gets getting make"
    " made use used using under about approximately as array counter released so then there true false policy"
)
"""Common words that are harmless beside a result, and so are never reported as not understood."""
_SHARE = re.compile(
    r"%|p|(rate|share|ratio|pct|prob|prop|chance)s?|(percent|probab|frac|proport|likeli)\w*|rel(ative)?"
)
_THEORY = re.compile(
    r"exp|theo|exact|should|odds|normal|fair|binomial|(expect|theor|ideal|predict|analytic)\w*"
)
_STATISTIC = re.compile(
    r"(diff|difference|delta|err|error|dev|deviation|interval|streak|margin|sec|millisecond)s?"
    r"|(std|cumul|skew)\w*|sd|se|sigma|var|variance|confidence|ci|low|lower|high|upper|chi|squared|z|df"
    r"|median|cum|longest|shortest|length|unfairness|spread|showing"
    r"|elapsed|runtime|duration|seconds|ms|progress"
)


class Label(NamedTuple):
    """What some words say of a number: the outcome that it is about, and its role."""

    outcome: Outcome = Outcome()
    role: Role = "plain"

    def within(self, wider: "Label") -> "Label":
        """Return this label with what it lacks taken from a wider one, such as that of its heading."""
        starts_a_run = self == Label(role="size")
        takes_role = self.role == "plain" or (wider.role in SET_ASIDE and not starts_a_run)
        return Label(self.outcome.within(wider.outcome), wider.role if takes_role else self.role)

    def role_of(self, number: Number, has_total: bool = False) -> Role:
        """Return what a number is under this label, such as a count. A `$` or `%` overrules most words."""
        if self.role in NO_RESULT:
            return self.role
        if number.money:
            return "mean" if self.role == "mean" else "sum"
        if number.percent or 0 < number.value < 1:
            return "remark" if self.role == "misses" else "share"
        is_a_count = has_total or (self.role == "share" and number.value > 100)
        return "hits" if is_a_count and self.role in ("plain", "size", "share") else self.role


class Lexicon:
    """Interprets the words beside numbers, using a game's terms and general ones like `wins`."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.trial_nouns = _TRIAL_NOUNS | vocabulary.trial_nouns
        self.label_nouns = _LABEL_NOUNS | self.trial_nouns | vocabulary.detail_nouns
        self.trials = {*map(plural, self.trial_nouns), "tries"}
        self._listed = self.label_nouns | vocabulary.key_nouns | vocabulary.plain_words | OBSERVED | _FILLER
        self._label = lru_cache(maxsize=4096)(self._work_out_label)

    @cached_property
    def names(self) -> dict[tuple[str | float, ...], str]:
        """The rate's name for each `spelling` that can mean only one rate."""
        return {spelling(tokens_of(text)): name for text, name in self.vocabulary.spellings()}

    def label(self, said: Words) -> Label:
        """Return the outcome and the role that some words give to a number beside them."""
        return self._label(tuple(said))

    def answer(self, text: str) -> bool | None:
        """Say whether a cell such as `yes` or `lost` tells of a win. Return None if it is no such word."""
        word = {"yes": "won", "true": "won", "y": "won", "w": "won"}.get(text.lower(), text.lower())
        if word in ("no", "false", "n", "l"):
            return False
        return next(iter(self._wins([word])), None)

    def knows(self, word: str) -> bool:
        """Say whether a word has a meaning here, or is known to change none."""
        is_listed = not self._listed.isdisjoint([word, word.removesuffix("s")])
        return len(word) == 1 or is_listed or self.label([word]) != Label()

    def is_a_statistic(self, said: Words) -> bool:
        """Say whether words name something that is worked out, and is neither a count nor a share."""
        return any(_STATISTIC.fullmatch(word) or word in self.vocabulary.detail_words for word in said)

    def _wins(self, said: Words) -> set[bool]:
        """Return a set that has True if the words speak of wins, and False if they speak of losses.

        The game's own words overrule general ones, so `goats won` speaks of losses.
        """
        for wins, losses in ((self.vocabulary.win_words, self.vocabulary.loss_words), (_WINS, _LOSSES)):
            if told := [at for at, word in enumerate(said) if word in wins or word in losses]:
                return {(said[at] in wins) != is_negated(said, at) for at in told}
        return set()

    def _work_out_label(self, said: tuple[str, ...]) -> Label:
        outcome = self.vocabulary.outcome(said)
        role = self._role([word.lower() for word in said])
        if not outcome and role not in SET_ASIDE and any(self.vocabulary.outcome([w]).subject for w in said):
            return Label(role="remark")  # as in `switch minus stay`
        if role == "size" and outcome.subject in self.vocabulary.key_nouns and {"sum", "total"} & set(said):
            return Label(Outcome(outcome.stream), role)  # as in `sum of the bins`
        is_a_circumstance = _CIRCUMSTANCES.intersection(said) and (role == "plain" or "total" in said)
        return Label(outcome, "aside" if is_a_circumstance and not outcome else role)

    def _role(self, said: Words) -> Role:
        """Return what words say a number is, such as `hits` for `won`. Of several roles, take the first."""
        words = set(said)
        wins = self._wins(said)
        is_share = any(map(_SHARE.fullmatch, said))
        is_money = self.vocabulary.is_money(said) and not words & {"times", "hits"}
        is_theory = any(map(_THEORY.fullmatch, said)) or ("would" in words and "have" not in words)
        is_a_ratio = len(wins) > 1 or {"w", "l"} <= words or {"times", "as"} <= words
        roles: dict[Role, object] = {
            "theory": is_theory and not {"how", "many"} <= words,
            "aside": self.is_a_statistic(said),
            "remark": words & _REMARKS or is_a_ratio or (is_share and False in wins),
            "share": is_share,
            "mean": words & _MEANS or (is_money and words & {"per", "each"}),
            "sum": is_money and not words & _COUNTS,
            "misses": False in wins,
            "hits": wins or (words & _COUNTS and not words & self.trials),
            "size": words & _SIZES or words & self.trials or words in ({"of"}, {"out", "of"}),
        }
        return next((role for role, applies in roles.items() if applies), "plain")


def spelling(tokens: Iterable[Token]) -> tuple[str | float, ...]:
    """Return a key for looking up a name: its lower-case words and numbers, and any `>` as in `E>5`."""
    kept = (each for each in tokens if isinstance(each, Number) or each.isalnum() or each == ">")
    return tuple(each.value if isinstance(each, Number) else each.lower() for each in kept)
