from random import Random

import pytest

from advent.conformance.odds import OddsTests, compute_alpha_share, compute_likelihood_ratio


def is_rejected(tests, expected, actual, trial_count, rng):
    outcomes = (int(rng.random() < actual) for _ in range(trial_count))
    return any(tests.add_sample("move", {1: expected, 0: 1 - expected}, outcome) for outcome in outcomes)


def test_the_shares_of_all_tests_sum_to_at_most_one():
    assert 0.99 < sum(map(compute_alpha_share, range(50_000))) <= 1


@pytest.mark.parametrize("probability", [0.05, 0.5, 0.8])
def test_the_likelihood_ratio_is_a_martingale(probability):
    after_hit, after_miss = (compute_likelihood_ratio(probability, hit_count, 11) for hit_count in (5, 4))
    mean = probability * after_hit + (1 - probability) * after_miss
    assert mean == pytest.approx(compute_likelihood_ratio(probability, 4, 10))


def test_stopping_at_the_first_alarm_keeps_the_false_alarm_rate():
    rng = Random(1)
    assert not any(is_rejected(OddsTests(), 0.5, 0.5, 300, rng) for _ in range(20))


def test_50_percent_made_95_is_rejected():
    assert is_rejected(OddsTests(), 0.5, 0.95, 60, Random(1))


def test_an_outcome_that_never_happens_is_rejected():
    assert is_rejected(OddsTests(), 0.2, 0, 100, Random(1))
