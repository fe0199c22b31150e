"""Interactive play. Each turn is saved before its reply is shown, so any exit keeps what the player has seen."""

import sys
import time
from argparse import ArgumentTypeError
from collections.abc import Callable
from functools import partial

from advent.cli.arguments import parse_positive_int
from advent.cli.line_reader import LineReader
from advent.cli.output import ExitCode, notify
from advent.editions.registry import get_spec
from advent.errors import AdventError
from advent.fileio import remove_stale_temporary_files, replace_control_characters
from advent.session.hints import HintSession
from advent.session.history import History, describe_reload
lazy from advent.cli.new_settings import report_new_settings
lazy from advent.cli.save_listing import render_save_table
lazy from advent.maps import explored
lazy from advent.session import save_store
lazy from advent.session.casing import convert_to_sentence_case
lazy from advent.session.playthrough import Playthrough
lazy from advent.session.save_store import SaveFile
lazy from advent.session.shorthand import expand_shorthand

BITS_PER_CHARACTER = 10
HELP = """\
/undo [N]        undo the last command, or the last N
/save [FILE]     save the game
/restore [FILE]  restore the latest /save, or FILE
/reload          reread the cave and its TOML file, and continue from here
/saves           list the saved games
/look            show the room again, which takes no turn
/map             list the rooms that you have seen and the moves between them
/hint            say what to think about; if repeated, give the next commands
/help            show this list
/quit            exit; advent play --resume continues the game
i, l, x, z and g stand for inventory, look, examine, wait and again."""


class Terminal:
    def __init__(self, history: History, resumed_save: SaveFile | None, baud: int | None, mixed_case: bool) -> None:
        self.history, self.resumed_save, self.baud, self.mixed_case = history, resumed_save, baud, mixed_case
        self.last_command, self.hints = "", HintSession()
        self.is_exiting = self.has_progress = self.has_refused_quit = self.has_restored = False
        name, cave = history.game_name, history.game.cave
        # /restore can switch to another playthrough, and /undo back. Each is keyed by its first transcript entry.
        self.playthroughs = {0: Playthrough.from_save(name, resumed_save, cave)} if resumed_save else {}

    @property
    def playthrough(self) -> Playthrough:
        if not self.playthroughs:  # deferred, so that the first prompt does not wait for the save store's imports
            self.playthroughs[0] = Playthrough(self.history.game_name)
        return self.playthroughs[max(self.playthroughs)]

    def run_session(self) -> ExitCode:
        """Play until the game or the session ends, and return the exit status."""
        reader = LineReader(on_exit=partial(self.exit_session, ExitCode.INTERRUPTED))
        status = ExitCode.OK
        try:
            self.show_opening()
            while not self.is_exiting:
                print()  # not part of the prompt, which a line editor prints again at each redraw
                self.handle_line(reader.read_line("> "))
        except EOFError:
            pass
        except KeyboardInterrupt:
            status = ExitCode.INTERRUPTED
        except OSError:
            raise  # `main` reports an error of the standard streams
        except Exception as error:
            notify(f"advent has failed: {error!r}")
            status = ExitCode.INVALID_INPUT
        finally:
            reader.begin_exit()
            status = self.exit_session(status)
        return status

    def exit_session(self, status: ExitCode) -> ExitCode:
        remove_stale_temporary_files(save_store.get_save_directory())
        is_recorded = _try_write(self.history.update_record, "The record is incomplete")
        if not self.has_progress:
            return status if is_recorded else ExitCode.INVALID_INPUT
        is_saved = self.update_autosave()
        if is_saved and not self.history.game.over:
            notify(f"\nYour game is saved in {self.playthrough.autosave_path}\nadvent play --resume continues it.")
        return status if is_saved and is_recorded else ExitCode.INVALID_INPUT

    def handle_line(self, line: str) -> None:
        try:
            if line.lstrip().startswith("/"):
                name, _, argument = line.strip()[1:].partition(" ")
                self.run_meta_command(name.lower(), argument.strip())
            elif line.strip() or self.history.game.asking:
                self.play_turn(line)
        except (AdventError, ArgumentTypeError) as error:
            notify(str(error))

    def play_turn(self, line: str) -> None:
        game = self.history.game
        spec = get_spec(game.cave)
        if spec.has_room_window and line.strip().lower() == "l":
            self.show_text(game.view)
            return
        command = expand_shorthand(line, game, self.last_command)
        self.last_command = self.last_command if game.asking else command
        self.history.send_command(command)
        self.persist_progress()
        game = self.history.game
        is_continuation = game.request == "restore" and not game.turns  # the opening question asked for it
        if is_continuation and self.continue_latest_game():
            return
        self.show_text(game.output)
        if spec.has_room_window and command.lower() == "look" and game.view not in game.output:
            self.show_text(game.view)  # some games expect a second window to show the room
        if game.new_settings:
            report_new_settings(game)
        if game.over:
            self.is_exiting = True
        elif game.request == "save":
            self.write_save("")
            self.is_exiting = spec.ends_session_on_save
        elif game.request == "restore" and not is_continuation:
            self.restore_save("")
        elif game.suspended:  # after a restore, exiting would lose the position that /undo returns to
            self.is_exiting = not self.has_restored

    def run_meta_command(self, name: str, argument: str) -> None:
        game = self.history.game
        match name:
            case "undo":
                self.undo_commands(parse_positive_int(argument or "1"))
            case "save":
                self.write_save(argument)
            case "restore":
                self.restore_save(argument)
            case "reload" | "saves" | "look" | "map" | "hint" | "help" | "quit" if argument:
                notify(f"/{name} takes no argument, got {argument!r}.")
            case "reload":
                self.reload_cave()
            case "saves":
                print(f"\n{render_save_table()}")
            case "look":
                self.show_text(game.view)
            case "map":
                self.show_text(explored.render_explored_text(game))
            case "hint":
                self.show_text(self.hints.request_hint(game))
            case "help":
                print(f"\n{HELP}")
            case "quit":
                self.request_exit()
            case _:
                notify(f"There is no /{name}; /help lists the meta-commands.")

    def undo_commands(self, requested_count: int) -> None:
        undo_count = self.history.undo_commands(requested_count)
        if not undo_count:
            notify("There is nothing to undo.")
            return
        if undo_count < requested_count:
            notify(f"Undid {undo_count} of {requested_count} commands; the history has no more.")
        while max(self.playthroughs) >= len(self.history.entries):
            self.playthroughs.popitem()
        self.persist_progress()
        self.show_current_state()

    def write_save(self, name: str) -> None:
        notify(f"Saved to {self.playthrough.write_manual_save(self.history.game, name)}")
        self.persist_progress()

    def continue_latest_game(self) -> bool:
        """Restore what --resume would have. Return False if there is no such save."""
        self.playthrough.delete_autosave()
        try:
            self.switch_to_save(save_store.find_unfinished_save(self.history.game.cave, notify))
        except AdventError as error:
            notify(str(error))
            return False
        return True

    def restore_save(self, name: str) -> None:
        path, cave = name and save_store.resolve_save_path(name), self.history.game.cave
        self.switch_to_save(save_store.read_save(path) if path else self.playthrough.find_manual_save(cave, notify))

    def switch_to_save(self, save: SaveFile) -> None:
        game, previous, entry_index = self.history.game, self.playthrough, len(self.history.entries)
        restored_game = save.restore_game(game.cave)
        self.history.restore_game(restored_game)
        if not previous.includes_save(save):
            self.playthroughs[entry_index] = Playthrough.from_save(previous.game_name, save, game.cave)
            if game.turns <= (game.request == "restore"):  # the game was started only to restore another
                previous.delete_autosave()
        self.persist_progress()
        notify(f"Restored from {save.path}")
        if restored_game.notice:
            notify(restored_game.notice)
        self.has_restored = True
        self.continue_restored_game()

    def reload_cave(self) -> None:
        if self.history.reload_cave() and (self.has_progress or self.resumed_save):
            self.persist_progress()
        notify(describe_reload(self.history.game))
        self.show_current_state()

    def request_exit(self) -> None:
        self.is_exiting = not self.has_progress or self.has_refused_quit or self.update_autosave()
        if not self.is_exiting:
            self.has_refused_quit = True
            notify("Use /save FILE to save elsewhere. Another /quit exits without an autosave.")

    def persist_progress(self) -> None:
        """Update the autosave and the record. A failed write is reported, and retried after the next turn."""
        self.has_progress, self.has_refused_quit = True, False
        self.update_autosave()
        _try_write(self.history.update_record, "This turn is not recorded")

    def update_autosave(self) -> bool:
        return _try_write(partial(self.playthrough.update_autosave, self.history.game), "The game is not autosaved")

    def show_opening(self) -> None:
        game, save = self.history.game, self.resumed_save
        notify(f"[{f'Resumed from {save.path}. ' if save else ''}Seed {game.seed}. /help lists meta-commands.]")
        if save:
            self.continue_restored_game()
        else:
            self.show_text(game.output)

    def show_current_state(self) -> None:
        game = self.history.game
        self.show_text(game.output if game.asking or game.suspended else game.view)

    def continue_restored_game(self) -> None:
        if self.history.game.suspended:
            self.play_turn("")
            self.history.merge_last_entries()
        else:
            self.show_current_state()

    def show_text(self, text: str) -> None:
        if self.mixed_case:
            text = convert_to_sentence_case(text)
        text = text and f"\n{replace_control_characters(text)}\n"
        for chunk in text if self.baud else [text]:
            sys.stdout.write(chunk)
            sys.stdout.flush()
            if self.baud:
                time.sleep(BITS_PER_CHARACTER / self.baud)


def _try_write(write: Callable[[], None], failure_message: str) -> bool:
    try:
        write()
    except AdventError as error:
        notify(f"{failure_message}: {error}")
        return False
    return True
