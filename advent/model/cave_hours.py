"""The [hours] table of a cave's TOML file, and the wall-clock time to which it applies."""

from datetime import date, datetime, timedelta

import attrs

from advent.errors import AdventError

EPOCH = datetime(1977, 1, 1)  # day 0 of Woods's calendar
HOURS_PER_DAY, MINUTES_PER_DAY = 24, 1440
SATURDAY = 5
MAX_HOLIDAY_DAYS = 36_500
MAX_HOLIDAY_NAME_LENGTH = 20
MAX_NUMBER = 9_999_999_999
_ISO_DATE_LENGTH = len("YYYY-MM-DD")
_NO_HOLIDAY = EPOCH.date()

type PrimeTime = frozenset[int]  # the hours, from 0 to 23, in which the cave is closed


@attrs.frozen(kw_only=True)
class CaveHours:
    """The names are the TOML keys, and the defaults are Woods's."""

    weekday_prime_time: PrimeTime = frozenset(range(8, 18))
    weekend_prime_time: PrimeTime = frozenset()
    holiday_prime_time: PrimeTime = frozenset()
    holiday_start: date = _NO_HOLIDAY
    holiday_days: int = 0
    holiday_name: str = ""
    demo_turns: int = 30
    suspend_minutes: int = 90
    magic_word: str = "DWARF"
    magic_number: int = 11111
    message_of_the_day: str = ""

    def is_holiday(self, day: date) -> bool:
        return 0 <= (day - self.holiday_start).days < self.holiday_days

    def is_prime_time(self, time: datetime) -> bool:
        if self.is_holiday(time.date()):
            return time.hour in self.holiday_prime_time
        return time.hour in (self.weekend_prime_time if time.weekday() >= SATURDAY else self.weekday_prime_time)


def list_intervals(hours: frozenset[int]) -> list[tuple[int, int]]:
    """Return the start and the exclusive end of each run of consecutive `hours`."""
    starts = sorted(hour for hour in hours if hour - 1 not in hours)
    ends = sorted(hour + 1 for hour in hours if hour + 1 not in hours)
    return list(zip(starts, ends, strict=True))


def encode_time(time: datetime) -> int:
    """Return the wall-clock minutes from EPOCH to `time`. Its seconds and its time zone are ignored."""
    if not isinstance(time, datetime) or time.year < EPOCH.year:
        raise AdventError(f"time must be a datetime in {EPOCH.year} or later, got {time!r}")
    return (time.replace(tzinfo=None) - EPOCH) // timedelta(minutes=1)


def decode_time(minutes: int) -> datetime:
    return EPOCH + timedelta(minutes=minutes)


def parse_time(text: str) -> datetime:
    try:
        time = datetime.fromisoformat(text.strip())
    except ValueError:
        time = datetime.min
    if time.year < EPOCH.year:
        raise AdventError(f"time must have the form 1977-03-01T14:30, in 1977 or later, got {text.strip()[:30]!r}")
    if time.tzinfo:
        raise AdventError(f"time must be local, with no offset from UTC, got {text.strip()[:30]!r}")
    return time


def parse_time_option(text: str) -> datetime:
    """Parse the value of --time. A date alone is refused, since it would mean midnight."""
    time = parse_time(text)
    if len(text.strip()) <= _ISO_DATE_LENGTH:
        raise AdventError(f"time must include the hour, as in {time.date()}T14:30, got {text.strip()!r}")
    return time
