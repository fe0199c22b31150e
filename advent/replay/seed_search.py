"""Finds the seeds that reproduce a transcript of a Woods edition.

Seeds whose draws have had the same outcomes share a game state, so one simulation serves the whole
group. Both generators are linear: any seed's nth state is one multiplication away. A group splits
when a draw distinguishes its seeds, and is dropped at its first mismatch.
"""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from string import ascii_uppercase
from typing import NamedTuple, cast

import attrs

from advent.editions.registry import get_rules, get_spec
from advent.engine.instrumentation import NO_INSTRUMENTATION
from advent.engine.rng import STATE_COUNT, LinearRng, Rng
from advent.engine.state import GameState
from advent.errors import AdventError
from advent.replay.runner import Mismatch, ReplayCase, find_first_mismatch, remove_trailer

MAX_TYPO_COUNT = 20  # replies
MAX_TYPO_LENGTH = 3  # characters in a short reply
MAX_TYPO_FRACTION = 0.2  # of the characters in a longer one

_MAX_UNGROUPED_SEED_COUNT = 6  # so few are faster to simulate individually
_MAX_COMPARED_LENGTH = 4000  # SequenceMatcher is quadratic


@attrs.frozen
class SeedSearchResult:
    seeds: list[int]  # those that get furthest
    typos: list[Mismatch]  # near matches, past which the search continued
    mismatch: Mismatch | None  # where it stopped, with the closest reply
    notices: tuple[str, ...] = ()  # of the text after the end of the game


class SeedGroup(NamedTuple):
    seeds: Sequence[int]
    state: GameState  # before the turn
    turn_index: int
    draw_count: int  # before the turn
    shared_draw_count: int = 0  # draws of this turn on which the seeds are known to agree


class RecordingRng(Rng):
    """Delegates to `rng`, and records each draw's limit and, for a chance, its percentage."""

    def __init__(self, rng: Rng) -> None:
        self.rng = rng
        self.draws: list[tuple[int, int | None]] = []

    def draw_integer(self, limit: int) -> int:
        self.draws.append((limit, None))
        return self.rng.draw_integer(limit)

    def draw_percent_chance(self, percent: int) -> bool:
        self.draws.append((100, percent))
        return self.rng.draw_percent_chance(percent)


def find_seeds(case: ReplayCase) -> SeedSearchResult:
    """Search all seeds. Where the furthest stop at a near match, correct that reply and search them again."""
    if case.transcript.is_script:
        raise AdventError(f"{case.transcript.path}: --find-seed needs replies to compare, and this is a script")
    if not get_spec(case.cave).supports_seed_search:
        raise AdventError(f"{case.transcript.path}: --find-seed needs a Woods edition, got {case.cave.edition}")
    case = attrs.evolve(case, transcript=attrs.evolve(case.transcript, turns=list(case.transcript.turns), notices=()))
    seeds: Sequence[int] = get_rules(case.cave, NO_INSTRUMENTATION).rng_type.get_valid_states()
    typos: list[Mismatch] = []
    while True:
        search = SeedSearch(case)
        search.simulate_seeds(seeds)
        index, seeds_by_reply = search.furthest_index, search.seeds_by_reply
        seeds = sorted(seed for group in seeds_by_reply.values() for seed in group)
        notices = case.transcript.notices
        if index == len(search.turns):  # the rest, a restore or the end marker, does not depend on the seed
            return SeedSearchResult(seeds, typos, find_first_mismatch(attrs.evolve(case, seed=seeds[0])), notices)
        if trimmed_case := _remove_any_trailer(case, [group[0] for group in seeds_by_reply.values()]):
            case = trimmed_case
            continue
        distances = {reply: _measure_distance(case, index, reply or "") for reply in seeds_by_reply}
        reply = min(distances, key=distances.__getitem__)
        if reply is None:
            return SeedSearchResult(seeds, typos, Mismatch(index, "", "the game was already over"), notices)
        max_distance = max(min(MAX_TYPO_LENGTH, len(reply) // 2), MAX_TYPO_FRACTION * len(reply))
        if distances[reply] > max_distance or len(typos) == MAX_TYPO_COUNT:
            return SeedSearchResult(seeds, typos, Mismatch(index, reply, "the closest reply differs"), notices)
        turns = case.transcript.turns
        typos.append(Mismatch(index, reply))
        turns[index] = attrs.evolve(turns[index], reply=reply)


def _remove_any_trailer(case: ReplayCase, seeds: list[int]) -> ReplayCase | None:
    """Return `case` without the system output after the ending that one of `seeds` gives, or None if none does."""
    for seed in seeds:
        trimmed_case = remove_trailer(attrs.evolve(case, seed=seed))
        if trimmed_case.transcript is not case.transcript:
            return trimmed_case
    return None


def _measure_distance(case: ReplayCase, index: int, reply: str) -> int:
    """Return the number of characters that differ between `reply` and the expected reply of turn `index`."""
    expected, actual = map(case.normalize_reply, (case.transcript.turns[index].reply, reply))
    matcher = SequenceMatcher(None, expected[:_MAX_COMPARED_LENGTH], actual[:_MAX_COMPARED_LENGTH], autojunk=False)
    return max(len(expected), len(actual)) - sum(block.size for block in matcher.get_matching_blocks())


class SeedSearch:
    """One pass over the turns up to the first restore directive."""

    def __init__(self, case: ReplayCase) -> None:
        turns = case.transcript.turns
        turn_count = next((count for count, turn in enumerate(turns, 1) if turn.get_save() is not None), len(turns))
        self.case, self.turns, self.rules = case, turns[:turn_count], get_rules(case.cave, NO_INSTRUMENTATION)
        self.rng_type = cast(type[LinearRng], self.rules.rng_type)
        self.furthest_index = 0
        self.seeds_by_reply: dict[str | None, list[int]] = {}  # at furthest_index; None if there was no reply

    def simulate_seeds(self, seeds: Sequence[int]) -> None:
        if not issubclass(self.rules.rng_type, LinearRng):  # its draws cannot be predicted, so seeds are not grouped
            for seed in seeds:
                self._simulate_game(seed)
            return
        groups = list(self._create_initial_groups(seeds))
        while groups:
            group = groups.pop()
            if group.turn_index == len(self.turns) or group.state.is_over:
                self._record_result(group.seeds, group.turn_index, None)
            elif len(group.seeds) <= _MAX_UNGROUPED_SEED_COUNT:
                for seed in group.seeds:
                    self._simulate_seed(seed, group)
            else:
                groups += self._advance_group(group)

    def _create_rng(self, seed: int, draw_count: int) -> Rng:
        return self.rng_type(seed).skip_draws(draw_count)

    def _partition_seeds(
        self, seeds: Sequence[int], draw_number: int, limit: int, percent: int | None = None
    ) -> dict[int, list[int]]:
        """Group `seeds` by the outcome of one draw."""
        slope, offset = self.rng_type.compute_jump_coefficients(draw_number)
        groups: dict[int, list[int]] = {}
        for seed in seeds:
            draw = limit * ((slope * seed + offset) % STATE_COUNT) // STATE_COUNT
            groups.setdefault(draw if percent is None else draw < percent, []).append(seed)
        return groups

    def _find_magic_word_seeds(self, all_seeds: Sequence[int]) -> set[int]:
        """Return the seeds whose magic word is in the transcript. The 430 draws it first; other seeds start alike."""
        text = " ".join(f"{turn.command} {turn.reply}" for turn in self.turns)
        words = get_spec(self.case.cave).find_magic_words(text)
        seeds_by_initial = self._partition_seeds(all_seeds, 1, len(ascii_uppercase)) if words else {}
        matching_seeds: set[int] = set()
        for word in words:
            seeds = seeds_by_initial.get(ascii_uppercase.index(word[0]), [])
            for draw_number, letter in enumerate(word[2:], 3):
                seeds_by_letter = self._partition_seeds(seeds, draw_number, len(ascii_uppercase))
                seeds = seeds_by_letter.get(ascii_uppercase.index(letter), [])
            matching_seeds.update(seeds)
        return matching_seeds

    def _create_initial_groups(self, all_seeds: Sequence[int]) -> Iterator[SeedGroup]:
        magic_word_seeds = self._find_magic_word_seeds(all_seeds)
        other_seeds = [seed for seed in all_seeds if seed not in magic_word_seeds]
        for seeds in filter(None, [*([seed] for seed in magic_word_seeds), other_seeds]):
            recorder = RecordingRng(self.rng_type(seeds[0]))
            state, opening = self.rules.start_game(recorder)
            state.rng = recorder.rng
            if self._matches_turn(0, opening):
                yield SeedGroup(seeds, state, 1, len(recorder.draws))
            else:
                self._record_result(seeds, 0, opening)

    def _advance_group(self, group: SeedGroup) -> Iterator[SeedGroup]:
        seeds, state, index = group.seeds, group.state.copy(), group.turn_index
        state.rng = recorder = RecordingRng(self._create_rng(seeds[0], group.draw_count))
        reply = self.rules.process_command(state, self.turns[index].command)
        state.rng = recorder.rng
        shared_count = group.shared_draw_count
        for count, (limit, percent) in enumerate(recorder.draws[shared_count:], shared_count + 1):
            if limit > 1 and percent != 100:
                seeds, *others = self._partition_seeds(seeds, group.draw_count + count, limit, percent).values()
                yield from (group._replace(seeds=other, shared_draw_count=count) for other in others)
        if self._matches_turn(index, reply):
            yield SeedGroup(seeds, state, index + 1, group.draw_count + len(recorder.draws))
        else:
            self._record_result(seeds, index, reply)

    def _simulate_seed(self, seed: int, group: SeedGroup) -> None:
        state = group.state.copy()
        state.rng = self._create_rng(seed, group.draw_count)
        self._simulate_turns(seed, state, group.turn_index)

    def _simulate_game(self, seed: int) -> None:
        state, opening = self.rules.start_game(self.rules.rng_type(seed))
        if self._matches_turn(0, opening):
            self._simulate_turns(seed, state, 1)
        else:
            self._record_result([seed], 0, opening)

    def _simulate_turns(self, seed: int, state: GameState, index: int) -> None:
        while index < len(self.turns) and not state.is_over:
            reply = self.rules.process_command(state, self.turns[index].command)
            if not self._matches_turn(index, reply):
                self._record_result([seed], index, reply)
                return
            index += 1
        self._record_result([seed], index, None)

    def _matches_turn(self, index: int, reply: str) -> bool:
        return reply == self.turns[index].reply or self.case.matches_reply(index, reply)

    def _record_result(self, seeds: Sequence[int], index: int, reply: str | None) -> None:
        if index > self.furthest_index:
            self.furthest_index, self.seeds_by_reply = index, {}
        if index == self.furthest_index:
            self.seeds_by_reply.setdefault(reply, []).extend(seeds)
