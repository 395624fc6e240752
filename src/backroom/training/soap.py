"""The SOAP optimiser (Vyas and others, 2024): Adam, in the eigenbasis of each matrix's gradients."""

import numpy as np

from backroom.core.native.arrays import Floats

MOMENTUM, MEMORY = 0.9, 0.99
DAMPING = 0.3  # without it, directions that have seen little gradient take wild steps
WARM_UP_STEPS = 50
SPREAD_EVERY, SPREAD_RATE, BASIS_EVERY = 4, 0.04, 40


class Soap:
    """Improves one matrix in place."""

    def __init__(self, matrix: Floats) -> None:
        self.matrix, self.steps = matrix, 0
        self.mean, self.square = np.zeros_like(matrix), np.zeros_like(matrix)  # both in the rotated space
        self.spreads = [np.zeros((size, size), np.float32) for size in matrix.shape]
        self.bases = [np.eye(size, dtype=np.float32) for size in matrix.shape]

    def step(self, gradient: Floats, rate: float) -> None:
        if self.steps % SPREAD_EVERY == 0:
            for spread, side in zip(self.spreads, (gradient, gradient.T), strict=True):
                spread += SPREAD_RATE * (side @ side.T - spread)
        if self.steps % BASIS_EVERY == 0:
            self._refresh_bases()
        self.steps += 1

        rotated = self._rotate(gradient)
        self.mean += (1 - MOMENTUM) * (rotated - self.mean)
        self.square += (1 - MEMORY) * (rotated * rotated - self.square)
        size: Floats = np.sqrt(self.square)
        size += DAMPING * size.mean() + 1e-9
        rate *= (1 - MEMORY**self.steps) ** 0.5 * min(1, self.steps / WARM_UP_STEPS)
        self.matrix -= rate * self._rotate_back(np.divide(self.mean, size, out=size))

    def _rotate(self, matrix: Floats) -> Floats:
        return self.bases[0].T @ matrix @ self.bases[1]

    def _rotate_back(self, matrix: Floats) -> Floats:
        return self.bases[0] @ matrix @ self.bases[1].T

    def _refresh_bases(self) -> None:
        """One power iteration, with the second moments kept in the order of the eigenvalues."""
        mean = self._rotate_back(self.mean)
        for side, (spread, basis) in enumerate(zip(self.spreads, self.bases, strict=True)):
            pushed = spread @ basis + np.trace(spread) * 1e-7 * basis
            order = np.argsort(-(basis * pushed).sum(0))
            self.bases[side], self.square = np.linalg.qr(pushed[:, order])[0], self.square.take(order, side)
        self.mean = self._rotate(mean)
