"""Sequential tests of outcome probabilities, with one false-alarm rate for the whole run.

Each outcome has a likelihood ratio, averaged over ALTERNATIVES. If the original's probability holds, that is a
martingale with mean 1, so by Ville's inequality it ever reaches 1 / alpha with probability at most alpha. The
bound therefore holds however the samples are scheduled, and whenever the run stops.
"""

from collections import Counter
from collections.abc import Hashable, Mapping
from math import exp, log

FALSE_ALARM_RATE = 0.001
ALTERNATIVES = 1e-9, 0.01, 0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95, 0.99, 1 - 1e-9  # the ends: never, and always
_TYPICAL_TEST_COUNT = 200
_MAX_EXPONENT = 700  # `exp` overflows a little above this


def compute_likelihood_ratio(probability: float, hit_count: int, trial_count: int) -> float:
    """Return how much more likely the counts are under ALTERNATIVES, on average, than under `probability`."""
    miss_count = trial_count - hit_count
    exponents = (
        hit_count * log(other / probability) + miss_count * log((1 - other) / (1 - probability))
        for other in ALTERNATIVES
    )
    return sum(exp(min(exponent, _MAX_EXPONENT)) for exponent in exponents) / len(ALTERNATIVES)


def compute_alpha_share(index: int) -> float:
    """Return the share of the false-alarm rate for test `index`. The series telescopes to 1."""
    return _TYPICAL_TEST_COUNT / ((_TYPICAL_TEST_COUNT + index) * (_TYPICAL_TEST_COUNT + index + 1))


class OddsTests:
    def __init__(self, false_alarm_rate: float = FALSE_ALARM_RATE) -> None:
        self._false_alarm_rate = false_alarm_rate
        self.samples: dict[Hashable, Counter[int]] = {}
        self._thresholds: dict[tuple[Hashable, int], float] = {}

    def add_sample(self, key: Hashable, probabilities: Mapping[int, float], outcome: int) -> bool:
        """Count `outcome` for the experiment `key`. Return whether one of `probabilities` is now rejected."""
        counts = self.samples.setdefault(key, Counter())
        counts[outcome] += 1
        trial_count = counts.total()
        is_rejected = False
        for tested_outcome, probability in probabilities.items():
            alpha = self._false_alarm_rate * compute_alpha_share(len(self._thresholds))
            threshold = self._thresholds.setdefault((key, tested_outcome), 1 / alpha)
            if compute_likelihood_ratio(probability, counts[tested_outcome], trial_count) >= threshold:
                is_rejected = True
        return is_rejected
