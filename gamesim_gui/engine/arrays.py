"""Operations on states. A state is a named tuple of arrays whose last axis runs over trials."""

from collections.abc import Sequence
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Mask: TypeAlias = NDArray[np.bool_]
Floats: TypeAlias = NDArray[np.float64]
Counts: TypeAlias = NDArray[np.int64]
State: TypeAlias = tuple[Array, ...]

S = TypeVar("S", bound=State)


def width(state: State) -> int:
    return int(state[0].shape[-1])


def take(state: S, trials: Array) -> S:
    """Return a state that holds only the trials at these indices."""
    return type(state)(*(field.take(trials, axis=-1) for field in state))


def copies(state: S, times: int) -> S:
    return type(state)(*(np.broadcast_to(field, (*field.shape[:-1], times)).copy() for field in state))


def join(states: Sequence[S]) -> S:
    """Return one state that holds the trials of several, in order."""
    return type(states[0])(*(join_arrays(fields) for fields in zip(*states, strict=True)))


def join_arrays(arrays: Sequence[Array]) -> Array:
    """Join arrays along their last axis, with no copy when there is only one."""
    return arrays[0] if len(arrays) == 1 else np.concatenate(arrays, axis=-1)


def sort_into_groups(state: State) -> tuple[Array, Array]:
    """Return an order that brings equal trials together, and where each group starts in that order."""
    trials = width(state)
    columns = [np.ascontiguousarray(field.reshape(-1, trials).T).view(np.uint8) for field in state]
    padding = np.zeros((trials, -sum(column.shape[1] for column in columns) % 8), np.uint8)
    words = np.hstack([*columns, padding]).view(np.uint64)
    order = np.argsort(words[:, 0]) if words.shape[1] == 1 else np.lexsort(words.T)
    words = words.take(order, axis=0)
    differs = np.zeros(trials, np.bool_)
    differs[0] = True
    for word in words.T:
        differs[1:] |= word[1:] != word[:-1]
    return order, np.flatnonzero(differs)
