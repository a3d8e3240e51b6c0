"""The one loop that screens spend their time in."""

from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tdaxioms.batch import Flags
from tdaxioms.compiling import compiled


class UnsupportedError(ArithmeticError):
    """A screen's numbers cannot express what the rule does."""


def sum_where(related: Flags, values: NDArray[Any]) -> NDArray[Any]:
    """`result[..., x, n]` is the sum of `values[..., y, n]` over the y with `related[x, y, n]`."""
    layers = np.ascontiguousarray(values).reshape(prod(values.shape[:-2]), *values.shape[-2:])
    result = np.zeros((len(layers), len(related), related.shape[-1]), values.dtype)
    _accumulate(np.ascontiguousarray(related), layers, result)
    return result.reshape(*values.shape[:-2], *result.shape[1:])


@compiled
def _accumulate(related: Flags, layers: NDArray[Any], result: NDArray[Any]) -> None:
    for layer in range(len(layers)):
        for x in range(related.shape[0]):
            total = result[layer, x]
            for y in range(related.shape[1]):
                chosen, values = related[x, y], layers[layer, y]
                for n in range(len(total)):
                    value = values[n]
                    total[n] += value if chosen[n] else 0
