"""The messages of section 12, and the table of opening hours. Text that the original's code prints is Woods's."""

from datetime import date
from enum import Enum

from advent.model.cave_hours import HOURS_PER_DAY, CaveHours, PrimeTime, list_intervals


class WizardMessage(Enum):
    """A number in section 12, and the text for a cave that lacks it."""

    DEMO_OVER = 1, "A wizard appears, and ends the demonstration."
    TOO_SOON_FOR_WIZARDS = 2, "That is too soon, even for a wizard."
    CLOSED = 3, "The cave is closed. It is open at these hours:"
    WIZARDS_ONLY = 4, "Until then, only a wizard may enter."
    OFFER_DEMO = 5, "Do you want a short demonstration game instead?"
    HOURS_HEADING = 6, "The cave is open at these hours:"
    VERY_WELL = 7, "As you wish."
    TOO_SOON = 8, "It takes a wizard to resume so early."
    RESUME_LATER = 9, "Please come back later."
    SHOW_HOURS = 10, "Show the hours?"
    CHANGE_HOURS = 11, "Change the hours?"
    NEW_MAGIC_WORD = 12, "Magic word (empty to keep it):"
    NEW_MAGIC_NUMBER = 13, "Magic number (empty to keep it):"
    CHANGE_MESSAGE = 14, "Change the message of the day?"
    MAINTENANCE_DONE = 15, "Maintenance is finished."
    ARE_YOU_A_WIZARD = 16, "Do you claim to be a wizard?"
    SAY_MAGIC_WORD = 17, "What is the magic word?"
    DO_YOU_KNOW = 18, "I had another word in mind. Do you know which?"
    ACCEPTED = 19, "Welcome, wizard."
    REJECTED = 20, "You are no wizard."
    HOURS_INSTRUCTIONS = 21, "Give the hours at which the cave closes and reopens, from 0 to 24. End each list with -1."
    NEW_HOURS = 22, "The hours are now:"
    MESSAGE_INSTRUCTIONS = 23, "Type lines of up to 70 characters, and then an empty one."
    LINE_TOO_LONG = 24, "That is over 70 characters. Try again:"
    MESSAGE_FULL = 25, "The message is full."
    SCHEDULE_HOLIDAY = 26, "Schedule a holiday?"
    HOLIDAY_START = 27, "Days until it starts:"
    HOLIDAY_LENGTH = 28, "Its length in days (0 for none):"
    HOLIDAY_NAME = 29, "Its name (at most 20 characters):"
    MINIMUM_LATENCY = 30, "The minimum is 45 minutes, so that is used."
    SAVE_IMAGE = 32, "Remember to keep the new settings."

    def __init__(self, number: int, fallback: str) -> None:
        self.number, self.fallback = number, fallback


def render_opening_hours(hours: CaveHours, today: date) -> str:
    lines = [
        *_render_day("Mon - Fri:", hours.weekday_prime_time),
        *_render_day("Sat - Sun:", hours.weekend_prime_time),
        *_render_day("Holidays:", hours.holiday_prime_time),
    ]
    day_count = (hours.holiday_start - today).days
    if hours.is_holiday(today):
        lines += "", f"Today is a holiday, namely {hours.holiday_name}"
    elif hours.holiday_days and day_count > 0:
        unit = "Day, " if day_count == 1 else "Days,"
        lines += "", f"The next holiday will be in{day_count:3} {unit} namely {hours.holiday_name}"
    return "\n".join(map(str.rstrip, lines))


def _render_day(label: str, prime_time: PrimeTime) -> list[str]:
    open_hours = frozenset(range(HOURS_PER_DAY)) - prime_time
    spans = [f"{start:2}:00 to{end:3}:00" for start, end in list_intervals(open_hours)] or ["Closed all day"]
    return [
        f"{'':9}{'' if index else label:12}{span}"
        for index, span in enumerate(spans if prime_time else ["Open all day"])
    ]
