"""advent a5."""

import re
from argparse import ArgumentParser, Namespace
lazy from datetime import datetime

from advent import a5
from advent.cli.arguments import parse_positive_int
from advent.cli.output import ExitCode
from advent.errors import AdventError
from advent.fileio import replace_control_characters
lazy from advent.editions.woods350.hours.challenge import compute_response
lazy from advent.model.cave_hours import CaveHours, parse_time_option


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("action", choices=("pack", "unpack", "wizard"))
    values_help = "text to pack; words to unpack (octal if twelve digits or marked 0o); or the wizard's challenge"
    parser.add_argument("values", nargs="+", metavar="VALUE", help=values_help)
    parser.add_argument("--phrog", action="store_true", help="apply the mask that hides Woods's vocabulary")
    parser.add_argument("--magic-number", type=parse_positive_int, metavar="N", help="for wizard (default: 11111)")
    parser.add_argument("--time", help="for wizard: when the answer is typed, as in 1977-03-01T14:30 (default: now)")


def run(options: Namespace) -> int:
    if options.action == "wizard":
        time = datetime.now() if options.time is None else parse_time_option(options.time)
        print(compute_response(" ".join(options.values), options.magic_number or CaveHours().magic_number, time))
        return ExitCode.OK
    mask = a5.apply_mask if options.phrog else a5.to_unsigned
    if options.action == "unpack":
        print(replace_control_characters(a5.unpack_text(mask(_parse_word(value)) for value in options.values)))
        return ExitCode.OK
    for word in a5.pack_text(" ".join(options.values)):
        packed = mask(word)
        print(
            f"0o{a5.format_octal(packed)}  unsigned {packed:11}  signed {a5.to_signed(packed):12}  {a5.unpack(word)!r}"
        )
    return ExitCode.OK


def _parse_word(value: str) -> int:
    """No decimal word has twelve digits. FORTRAN marks octal with a double quote."""
    try:
        return int(value.lstrip('"'), 8) if re.fullmatch(r'"\d+|\d{12}', value) else int(value, 0)
    except ValueError:
        raise AdventError(f"{value!r} is not a number; write octal as 0o201004020100") from None
