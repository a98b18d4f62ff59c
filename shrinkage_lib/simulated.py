"""A simulated curve, for the experiments that need a known truth (lessons 00 and 05)."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array

DEGREE = 12


def curve(x: ArrayLike) -> Array:
    """The truth: sin(πx)."""
    return np.sin(np.pi * np.asarray(x))


def sample(n: int = 15, noise_std: float = 0.3, seed: int = 0) -> tuple[Array, Array]:
    """n evenly spaced x from −1 to 1, and the curve there with normal noise added."""
    x = np.linspace(-1, 1, n)
    return x, np.random.default_rng(seed).normal(curve(x), noise_std)


def powers(x: ArrayLike, degree: int = DEGREE) -> Array:
    """The features x, x², … up to x to the power `degree`: (n, degree)."""
    return np.vander(np.asarray(x, dtype=float), degree + 1, increasing=True)[:, 1:]
