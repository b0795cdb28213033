"""Whether a word is denied by its neighbours."""

from collections.abc import Sequence

_BEFORE = frozenset(
    ["no", "not", "non", "never", "without", "dont", "didnt", "doesnt", "refusing", "refused"]
)
_BETWEEN = frozenset(["to", "a", "the", "ever", "door", "any"])
_AFTER = frozenset(["no", "n", "false", "off", "never"])


def is_negated(words: Sequence[str], at: int) -> bool:
    """Say whether the word at `at` is denied, as in `did not switch` or `switch = false`.

    A refusal counts too, as in `refused to switch`.
    """
    before = [word for word in words[max(0, at - 3) : at] if word not in _BETWEEN][-1:]
    after = [word for word in words[at + 1 : at + 3] if word not in ("door", "doors")][:1]
    return bool(_BEFORE.intersection(before) or _AFTER.intersection(after))
