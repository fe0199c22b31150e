import pytest

import advent
from advent.editions.registry import get_rules
from advent.search.history import play_opening
from tests.support import load_classic


@pytest.mark.parametrize("last_answer", ["no", "yes"])
@pytest.mark.parametrize(("name", "declined_count"), [("woods350", 0), ("its448", 1), ("lupi440", 1)])
def test_only_the_offer_of_instructions_gets_last_answer(name, declined_count, last_answer):
    rules = get_rules(load_classic(name))
    opening = play_opening(rules, 1, last_answer)
    state = opening.state
    assert opening.commands == (*["no"] * declined_count, last_answer)
    assert state.has_read_instructions == (last_answer == "yes")
    assert (state.room, state.request, rules.has_pending_question(state)) == (1, "", False)


def test_a_game_with_no_opening_question_gets_no_command():
    assert play_opening(get_rules(advent.load("kite")), 1, "yes").commands == ()
