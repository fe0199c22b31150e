"""What two replies must share to be equal."""


def split_reply(reply: str, loose: bool = False) -> list[str]:
    """Return the non-blank lines of `reply`, or its case-folded words if `loose`."""
    if loose:
        return reply.casefold().split()
    return [stripped for line in reply.split("\n") if (stripped := line.rstrip())]
