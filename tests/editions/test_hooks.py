"""A handler with an `is_active` predicate runs only if whatever changes that predicate refreshes the hooks."""

import pytest

from advent.replay import runner
from tests.support import get_shared_path, list_data_directories


@pytest.mark.parametrize("edition", ["woods350", "woods430", "its448", "lupi440"])
def test_the_active_handlers_are_current_at_every_prompt(edition):
    options = runner.ReplayOptions(data_dirs=list_data_directories())
    for path in sorted(get_shared_path("transcripts").glob(f"{edition}/*.txt"))[::4]:
        for game, turn in runner.play_turns(runner.load_case(path, options)):
            active_hooks = game._state.hooks
            game._state.refresh_hooks()
            assert game._state.hooks is active_hooks, f"{path}:{turn.line}"
