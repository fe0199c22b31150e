"""The dialogues that decide who may start or resume a game."""

from datetime import datetime, timedelta
from enum import Enum, auto

from advent.editions.woods350.hours.challenge import compute_challenge, compute_response
from advent.editions.woods350.hours.dialogue import Dialogue, Speaker, parse_word
from advent.editions.woods350.hours.texts import WizardMessage


class Admission(Enum):
    REFUSED = auto()
    DEMO = auto()
    GRANTED = auto()


def admit_new_player(speaker: Speaker) -> Dialogue[Admission]:
    if (yield from _check_prime_time(speaker)):
        return Admission.GRANTED
    accepts_demo = yield from speaker.read_yes_or_no(WizardMessage.OFFER_DEMO)
    speaker.emit_message(WizardMessage.VERY_WELL)
    return Admission.DEMO if accepts_demo else Admission.REFUSED


def admit_returning_player(speaker: Speaker, suspension_time: datetime | None) -> Dialogue[bool]:
    """A wizard waits a third as long, and may then ignore prime time."""
    latency = speaker.hours.suspend_minutes
    delay = (speaker.time - suspension_time) // timedelta(minutes=1) if suspension_time else latency
    if delay >= latency:
        is_admitted = yield from _check_prime_time(speaker)
    else:
        speaker.emit_message(f"This adventure was suspended a mere{delay:3} minutes ago.")
        if delay < latency // 3:
            speaker.emit_message(WizardMessage.TOO_SOON_FOR_WIZARDS)
            return False
        speaker.emit_message(WizardMessage.TOO_SOON)
        is_admitted = yield from authenticate_wizard(speaker)
    if not is_admitted:
        speaker.emit_message(WizardMessage.RESUME_LATER)
    return is_admitted


def _check_prime_time(speaker: Speaker) -> Dialogue[bool]:
    """Return whether the cave is open, or the player is a wizard."""
    if not speaker.hours.is_prime_time(speaker.time):
        return True
    speaker.emit_message(WizardMessage.CLOSED)
    speaker.emit_hours()
    speaker.emit_message(WizardMessage.WIZARDS_ONLY)
    return (yield from authenticate_wizard(speaker))


def authenticate_wizard(speaker: Speaker) -> Dialogue[bool]:
    if not (yield from speaker.read_yes_or_no(WizardMessage.ARE_YOU_A_WIZARD)):
        speaker.emit_message(WizardMessage.VERY_WELL)
        return False
    is_wizard = yield from _run_challenge(speaker)
    speaker.emit_message(WizardMessage.ACCEPTED if is_wizard else WizardMessage.REJECTED)
    return is_wizard


def _run_challenge(speaker: Speaker) -> Dialogue[bool]:
    if (yield from speaker.read_word(WizardMessage.SAY_MAGIC_WORD)) != parse_word(speaker.hours.magic_word):
        return False
    challenge = compute_challenge(speaker.time)
    if (yield from speaker.read_yes_or_no(WizardMessage.DO_YOU_KNOW)):
        return False
    response = yield from speaker.read_word(challenge)
    return response == compute_response(challenge, speaker.hours.magic_number, speaker.time)
