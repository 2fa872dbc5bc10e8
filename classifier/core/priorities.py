"""The order of the review queue."""

from classifier.core.arrays import Floats
from classifier.core.calibration import Chances


def priorities_find(chances: Chances) -> Floats:
    """Highest where the two best domains are closest."""
    confidences = chances.confidences
    runner_up = confidences[:, 1] if confidences.shape[1] > 1 else 0
    return 1 - (confidences[:, 0] - runner_up)
