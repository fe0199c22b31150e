import pytest
from hypothesis import given
from hypothesis import strategies as st

from advent.engine.rng import FortranRng, Woods1977Rng, Woods1995Rng

RNG_TYPES = pytest.mark.parametrize("rng_type", [Woods1995Rng, Woods1977Rng, FortranRng])


@RNG_TYPES
@given(seed=st.integers())
def test_any_integer_gives_a_valid_state(rng_type, seed):
    state = rng_type.from_seed(seed).state
    assert state in rng_type.get_valid_states()
    assert rng_type.from_seed(state).state == state


@RNG_TYPES
def test_small_seeds_are_all_different(rng_type):
    assert len({rng_type.from_seed(seed).state for seed in range(1000)}) == 1000


def test_the_430_draws_the_documented_letters_from_seed_1():
    rng = Woods1995Rng(1)
    first, _, *rest = (chr(ord("A") + rng.draw_integer(26)) for _ in range(5))
    assert (first, rest, rng.state) == ("F", ["W", "S", "H"], 291436)


@pytest.mark.parametrize("rng_type", [Woods1995Rng, Woods1977Rng])
@given(seed=st.integers(), draw_count=st.integers(0, 500))
def test_skipping_draws_equals_drawing(rng_type, seed, draw_count):
    rng = rng_type.from_seed(seed)
    skipped = rng.skip_draws(draw_count)
    for _ in range(draw_count):
        rng.draw_integer(1)
    assert skipped.state == rng.state
