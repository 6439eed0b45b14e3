"""Adam (Kingma and Ba, 2015), in steps that round alike on every system."""

import math

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]

_MOMENTUM, _MEMORY = 0.9, 0.99
# Keeps a weight that has hardly any gradient from taking full steps.
_FLOOR = 1e-3


class Adam:
    def __init__(self, weights: Vector) -> None:
        self._weights = weights
        self._mean, self._square = np.zeros_like(weights), np.zeros_like(weights)
        self._mean_lacks = self._square_lacks = 1.0

    def climb(self, gradient: Vector, rates: Vector) -> None:
        """Changes the weights in place."""
        self._mean += (1 - _MOMENTUM) * (gradient - self._mean)
        self._square += (1 - _MEMORY) * (gradient * gradient - self._square)
        self._mean_lacks *= _MOMENTUM
        self._square_lacks *= _MEMORY
        early = math.sqrt(1 - self._square_lacks) / (1 - self._mean_lacks)
        self._weights += early * rates * self._mean / (np.sqrt(self._square) + _FLOOR)
