"""How sure a measured precision is."""

from math import sqrt

_Z = 1.96  # 95% confidence


def precision_interval(right: int, total: int) -> tuple[float, float]:
    """Wilson's score interval, which stays honest for few checks and for none wrong.

    >>> [round(bound, 2) for bound in precision_interval(19, 20)]
    [0.76, 0.99]
    """
    if not total:
        return 0.0, 1.0
    centre = right + _Z**2 / 2
    reach = _Z * sqrt(right * (total - right) / total + _Z**2 / 4)
    scale = total + _Z**2
    return max(0.0, (centre - reach) / scale), min(1.0, (centre + reach) / scale)
