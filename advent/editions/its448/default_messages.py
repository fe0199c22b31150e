"""The replies that the 448's program prints from its code: Woods's, in capitals. Two differ in layout or figures."""

from advent.editions.woods350 import default_messages as woods350

_DAYS = "MON - FRI:", "SAT - SUN:", "HOLIDAYS:"


def _convert_reply(reply: int | str) -> int | str:
    return reply if isinstance(reply, int) else reply.upper().replace("%S", "%P").replace("90 MINUTES", "60 MINUTES")


DEFAULT_MESSAGES = frozendict(
    {name: _convert_reply(reply) for name, reply in woods350.DEFAULT_MESSAGES.items()},
    opening_hours="\n".join(f"{'':9}{days:14}OPEN ALL DAY" for days in _DAYS),
)
