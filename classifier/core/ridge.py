"""Ridge regression in its dual form, where new targets and leaving rows out cost no new fit."""

import numpy as np
from scipy.linalg import cho_factor, cho_solve, lapack

from classifier.core.arrays import Floats, Indices


class Ridge:
    def __init__(self, products: Floats, noise: Floats) -> None:
        """`products` (rows, rows) is overwritten. `noise` is how far each target may be off."""
        products[np.diag_indices_from(products)] += noise
        factor, _ = cho_factor(products.T, lower=True, overwrite_a=True, check_finite=False)
        half = np.triu(lapack.spotri(factor, lower=True, overwrite_c=True)[0].T)
        self._diagonal = half.diagonal()[:, None].copy()
        self._inverse = half + half.T
        np.fill_diagonal(self._inverse, self._diagonal)

    def without(self, rows: Indices) -> "Solver":
        return Solver(self._inverse, self._diagonal, rows)


class Solver:
    """The regression with some rows left out."""

    def __init__(self, inverse: Floats, diagonal: Floats, left_out: Indices) -> None:
        self._inverse, self._diagonal, self._left_out = inverse, diagonal, left_out
        self._rows = inverse[left_out]
        self._block = cho_factor(self._rows[:, left_out], check_finite=False)

    def solve(self, targets: Floats) -> tuple[Floats, Floats]:
        """Each row's weight, and what the other rows predict for it; both shaped like `targets`."""
        weights = self._inverse @ targets
        misses = cho_solve(self._block, weights[self._left_out], check_finite=False)
        weights -= self._rows.T @ misses
        predictions = targets - weights / self._diagonal
        predictions[self._left_out] = targets[self._left_out] - misses
        return weights, predictions
