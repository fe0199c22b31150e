"""The dialogue of MAGIC MODE, in which a wizard edits the settings."""

from datetime import date, timedelta
from math import ceil

import attrs

from advent.a5 import WORD_LENGTH
from advent.editions.woods350.hours.admission import authenticate_wizard
from advent.editions.woods350.hours.dialogue import Dialogue, Prompt, Speaker
from advent.editions.woods350.hours.texts import WizardMessage
from advent.model.cave_hours import HOURS_PER_DAY, MAX_HOLIDAY_DAYS, MAX_HOLIDAY_NAME_LENGTH, CaveHours, PrimeTime

MIN_LATENCY = 45
MAX_LINE_LENGTH = 70
MAX_INTERVAL_COUNT = 100  # for one kind of day; bounds the lines that a game stores
MESSAGE_CAPACITY = 85  # in machine words, of which each line takes one more than its text


def run_maintenance(speaker: Speaker) -> Dialogue[CaveHours | None]:
    """Return the new settings, or None if the player is no wizard."""
    if not (yield from authenticate_wizard(speaker)):
        return None
    speaker.ignores_empty_lines = False
    if (yield from speaker.read_yes_or_no(WizardMessage.SHOW_HOURS)):
        speaker.emit_hours()
    if (yield from speaker.read_yes_or_no(WizardMessage.CHANGE_HOURS)):
        yield from _edit_hours(speaker)
    hours = speaker.hours
    if (yield from speaker.read_yes_or_no(WizardMessage.SCHEDULE_HOLIDAY)):
        hours = yield from _read_holiday(speaker)
    demo_turns = yield from speaker.read_integer(f"Length of short game (null to leave at{hours.demo_turns:3}):")
    magic_word = yield from speaker.read_word(WizardMessage.NEW_MAGIC_WORD)
    magic_number = yield from speaker.read_integer(WizardMessage.NEW_MAGIC_NUMBER)
    latency = yield from speaker.read_integer(f"Latency for restart (null to leave at{hours.suspend_minutes:3}):")
    if 0 < latency < MIN_LATENCY:
        speaker.emit_message(WizardMessage.MINIMUM_LATENCY)
    if (yield from speaker.read_yes_or_no(WizardMessage.CHANGE_MESSAGE)):
        hours = attrs.evolve(hours, message_of_the_day=(yield from _read_message(speaker)))
    speaker.emit_message(WizardMessage.MAINTENANCE_DONE)
    speaker.emit_message(WizardMessage.SAVE_IMAGE)
    return attrs.evolve(
        hours,
        demo_turns=demo_turns if demo_turns > 0 else hours.demo_turns,
        magic_word=magic_word.split()[0] if magic_word.strip() else hours.magic_word,
        magic_number=magic_number if magic_number > 0 else hours.magic_number,
        suspend_minutes=max(latency, MIN_LATENCY) if latency > 0 else hours.suspend_minutes,
    )


def _edit_hours(speaker: Speaker) -> Dialogue[None]:
    speaker.emit_message(WizardMessage.HOURS_INSTRUCTIONS)
    speaker.hours = attrs.evolve(
        speaker.hours,
        weekday_prime_time=(yield from _read_prime_time(speaker, "Weekdays")),
        weekend_prime_time=(yield from _read_prime_time(speaker, "Weekends")),
        holiday_prime_time=(yield from _read_prime_time(speaker, "Holidays")),
    )
    speaker.emit_message(WizardMessage.NEW_HOURS)
    speaker.emit_hours()


def _read_prime_time(speaker: Speaker, label: str) -> Dialogue[PrimeTime]:
    speaker.emit_message(f"Prime time on {label}:")
    prime_time: set[int] = set()
    for _ in range(MAX_INTERVAL_COUNT):
        if not 0 <= (start := (yield from speaker.read_integer("from:"))) < HOURS_PER_DAY:
            break
        if not start < (end := (yield from speaker.read_integer("till:"))) <= HOURS_PER_DAY:
            break
        prime_time.update(range(start, end))
    return frozenset(prime_time)


def _read_holiday(speaker: Speaker) -> Dialogue[CaveHours]:
    max_offset = min(MAX_HOLIDAY_DAYS, (date.max - speaker.time.date()).days - 1)
    offset = yield from speaker.read_integer(WizardMessage.HOLIDAY_START, range(-MAX_HOLIDAY_DAYS, max_offset + 1))
    length = yield from speaker.read_integer(
        WizardMessage.HOLIDAY_LENGTH, range(-MAX_HOLIDAY_DAYS, MAX_HOLIDAY_DAYS + 1)
    )
    start = speaker.time.date() + timedelta(offset)
    name = (yield from speaker.read_line(WizardMessage.HOLIDAY_NAME))[:MAX_HOLIDAY_NAME_LENGTH].rstrip()
    return attrs.evolve(speaker.hours, holiday_start=start, holiday_days=max(length, 0), holiday_name=name)


def _read_message(speaker: Speaker) -> Dialogue[str]:
    def find_error(line: str) -> str | None:
        return speaker.get_text(WizardMessage.LINE_TOO_LONG) if len(line) > MAX_LINE_LENGTH else None

    speaker.emit_message(WizardMessage.MESSAGE_INSTRUCTIONS)
    lines, word_count = [], 0
    while line := (yield Prompt("", find_error)):
        lines.append(line)
        word_count += 1 + ceil(len(line) / WORD_LENGTH)
        if word_count >= MESSAGE_CAPACITY:
            speaker.emit_message(WizardMessage.MESSAGE_FULL)
            break
    return "\n".join(lines)
