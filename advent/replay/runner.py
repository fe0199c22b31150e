"""Loads a transcript, replays it, and finds its first mismatch."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
lazy from datetime import datetime

import attrs

from advent import catalog, fileio, loader
from advent.editions.registry import get_spec
from advent.engine.instrumentation import NO_INSTRUMENTATION, Instrumentation
from advent.errors import AdventError
from advent.game import Game
from advent.model.cave import Cave
from advent.replay import logs, scripts, system_output
from advent.replay.comparison import split_reply
from advent.replay.discovery import find_data_file
from advent.replay.game_text import GameText
from advent.transcripts.reader import Transcript, Turn

DEFAULT_SEED = 1

_SHARED_ENCODING_ADVICE = ", or use --encoding if the transcript and its data file have the same encoding"
_HEADER_ENCODING_ADVICE = ", or name its encoding in the transcript's #! encoding: line"


@attrs.frozen
class ReplayOptions:
    data_dirs: tuple[Path, ...] = ()
    game: str | None = None  # game, edition and seed override the header
    edition: str | None = None
    seed: int | None = None
    loose: bool = False
    encoding: str = "utf-8"
    prompt: str | None = None  # None detects it; "" means that input is echoed with no prompt
    is_script: bool = False


@attrs.frozen
class ReplayCase:
    """A transcript with the cave and seed that replay it."""

    transcript: Transcript
    game: str
    cave: Cave
    seed: int
    loose: bool

    @property
    def data_has_changed(self) -> bool:
        return self.transcript.header.get("digest", self.cave.digest) != self.cave.digest

    @property
    def is_log(self) -> bool:
        """Whether the file may have a banner, omit the opening, and leave the end of the game unmarked."""
        return self.loose or not self.transcript.header

    @property
    def allows_trailer(self) -> bool:
        """Whether system output may follow the end of the game."""
        has_directives = any(turn.directives for turn in self.transcript.turns)
        return not has_directives and not self.transcript.is_script

    def create_game_text(self) -> GameText:
        return GameText(Game(self.cave, self.seed))

    def split_for_comparison(self, reply: str) -> list[str]:
        return split_reply(reply, self.loose)

    def normalize_reply(self, reply: str) -> str:
        return (" " if self.loose else "\n").join(self.split_for_comparison(reply))

    def matches_reply(self, index: int, reply: str) -> bool:
        separator = "" if self.loose else "\n"
        expected = separator.join(self.split_for_comparison(self.transcript.turns[index].reply))
        actual = separator.join(self.split_for_comparison(reply))
        if index == 0 and self.is_log and actual:
            return not expected or (separator + expected).endswith(separator + actual)
        return expected == actual


@attrs.frozen
class Mismatch:
    index: int  # of the turn; 0 is the opening
    actual: str
    reason: str = "the reply differs"
    notes: tuple[str, ...] = ()


def load_case(path: Path, options: ReplayOptions) -> ReplayCase:
    with _replace_encoding_advice(_SHARED_ENCODING_ADVICE):
        text = fileio.read_text(path, options.encoding, has_encoding_option=True)
    if options.is_script:
        transcript: Transcript | None = scripts.parse_script(logs.split_log_lines(text, str(path)), str(path))
    else:
        transcript = logs.parse_annotated_transcript(text, str(path), options.prompt, options.loose)
    header = transcript.header if transcript else {}
    if not options.game and not header.get("data"):
        raise AdventError.from_location(path, 1, "no #! data: line names the game; for a log or a script, use --game")
    game = options.game or find_data_file(header["data"], path, options.data_dirs)
    edition = options.edition or header.get("edition")
    with _replace_encoding_advice(_HEADER_ENCODING_ADVICE if header else _SHARED_ENCODING_ADVICE):
        cave = load_cave(game, _get_mtime(game), edition, header.get("encoding", options.encoding))
    if not transcript:
        transcript = logs.parse_log(text, str(path), Game(cave, DEFAULT_SEED), options.prompt, options.loose)
    if transcript.seed_command is not None:
        transcript = attrs.evolve(transcript, seed=get_spec(cave).convert_seed_command(transcript.seed_command))
    seed = transcript.seed if options.seed is None else options.seed
    return ReplayCase(transcript, game, cave, DEFAULT_SEED if seed is None else seed, options.loose)


@contextmanager
def _replace_encoding_advice(advice: str) -> Iterator[None]:
    """--encoding applies to two files here, so the usual advice could fix one and break the other."""
    try:
        yield
    except fileio.EncodingOptionError as error:
        raise AdventError(str(error).removesuffix(fileio.ENCODING_OPTION_ADVICE) + advice) from None


def _get_mtime(game: str) -> int:
    with fileio.translate_os_errors(game):
        return 0 if catalog.is_known_name(game) else catalog.resolve_game_path(game).stat().st_mtime_ns


@lru_cache(maxsize=64)
def load_cave(game: str, mtime: int, edition: str | None, encoding: str) -> Cave:
    """`mtime` only invalidates the cache."""
    return loader.load(game, edition, "utf-8" if catalog.is_known_name(game) else encoding)


def play_turns(case: ReplayCase, instrumentation: Instrumentation = NO_INSTRUMENTATION) -> Iterator[tuple[Game, Turn]]:
    """Yield each turn with the game after its command, until the game is over."""
    opening = case.transcript.turns[0]
    game = Game(case.cave, case.seed, time=_get_time(case, opening), instrumentation=instrumentation)
    for turn in case.transcript.turns:
        if turn is not opening:
            if game.over:
                return
            if turn.directives:
                game.set_time(_get_time(case, turn))
            game.send(turn.command)
        yield game, turn
        if turn.directives:
            game = apply_restore(case, turn, game, instrumentation)


def remove_trailer(case: ReplayCase) -> ReplayCase:
    """Return `case` without the system output after the end of its game, or `case` itself if it has none."""
    if not case.allows_trailer:
        return case
    for index, (game, _) in enumerate(play_turns(case)):
        if game.over:
            transcript = system_output.remove_trailer(case.transcript, index, game.output, case.create_game_text())
            if transcript is not case.transcript:
                return attrs.evolve(case, transcript=transcript)
    return case


def _get_time(case: ReplayCase, turn: Turn) -> datetime | None:
    with locate_errors(case, turn):
        return turn.get_time()


def reject_recorded_times(case: ReplayCase) -> None:
    """Raise AdventError if the replies depend on recorded times, which only a plain replay supplies."""
    for turn in case.transcript.turns if case.cave.hours else ():
        if _get_time(case, turn):
            message = "--against, --any-seed and --find-seed cannot use #! time:; record with advent play --time none"
            raise AdventError.from_location(case.transcript.path, turn.line, message)


def apply_restore(
    case: ReplayCase, turn: Turn, game: Game, instrumentation: Instrumentation = NO_INSTRUMENTATION
) -> Game:
    """Return the game that `turn` restores, or `game` if it has no restore directive."""
    if (save := turn.get_save()) is None:
        return game
    with locate_errors(case, turn):
        return Game.restore(case.cave, save, instrumentation=instrumentation)


@contextmanager
def locate_errors(case: ReplayCase, turn: Turn) -> Iterator[None]:
    """Prefix an AdventError with the file and line of `turn`."""
    try:
        yield
    except AdventError as error:
        raise AdventError.from_location(case.transcript.path, turn.line, str(error)) from None


def _explain_mismatch(case: ReplayCase, mismatch: Mismatch) -> Mismatch:
    for turn in case.transcript.turns[mismatch.index :]:
        if any(directive.startswith("reload:") for directive in turn.directives):
            cause = f"it was recorded before the cave was edited and reloaded, after line {turn.line}"
            return attrs.evolve(mismatch, reason=f"{mismatch.reason}; {cause}")
    return mismatch


def find_first_mismatch(case: ReplayCase) -> Mismatch | None:
    for index, (game, turn) in enumerate(play_turns(case)):
        if game.output != turn.reply and not case.matches_reply(index, game.output):
            return _explain_mismatch(case, Mismatch(index, game.output))
    if index + 1 < len(case.transcript.turns):
        return Mismatch(index + 1, "", "the game was already over")
    reason = check_end_marker(case, apply_restore(case, turn, game).over)
    return Mismatch(index, game.output, reason) if reason else None


def check_end_marker(case: ReplayCase, is_over: bool) -> str:
    """Return how the transcript's last turn contradicts `is_over`, or "" if it does not."""
    if case.transcript.turns[-1].marks_end():
        return "" if is_over else "the game should be over, but is not"
    return "the game is over, but the transcript has no #! end" if is_over and not case.is_log else ""
