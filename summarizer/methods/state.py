"""What a model has learnt, as plain data: arrays of numbers, and values that JSON can hold."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

LARGEST = 1e12  # far beyond any number that training gives, and far from overflow


class State(dict[str, Any]):
    """By name. It may come from a file, so reading it checks it, and raises ValueError."""

    def array(self, name: str, kind: type[np.generic], *shape: int) -> NDArray[Any]:
        """Return an array of this type and shape, in which -1 stands for any size."""
        found = self.get(name)
        require(isinstance(found, np.ndarray) and found.dtype == kind, name)
        array = np.asarray(found)
        require(array.ndim == len(shape), name)
        require(all(n in (-1, size) for n, size in zip(shape, array.shape, strict=True)), name)
        require(not array.size or -LARGEST < array.min() <= array.max() < LARGEST, name)
        return array

    def number(self, name: str, low: float = 0, high: float = LARGEST) -> float:
        found: Any = self.get(name)
        require(isinstance(found, int | float) and low <= found <= high, name)
        return float(found)

    def strings(self, name: str) -> tuple[str, ...]:
        found: Any = self.get(name)
        require(isinstance(found, list) and all(isinstance(item, str) for item in found), name)
        return tuple(found)


def require(condition: object, name: str) -> None:
    if not condition:
        raise ValueError(f"{name} is missing or wrong")
