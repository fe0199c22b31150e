"""How the PDP-10 programs read a command: twenty columns, five letters to a word."""

from advent import a5

COLUMN_COUNT = 20
ECHO_LENGTH = 2 * a5.WORD_LENGTH

# Case folding clears one bit, which also maps five punctuation marks to others.
_FOLDED = str.maketrans("`{|}~", "@[\\]^")

type Token = tuple[str, str]  # a word's lookup key, and the text that a reply echoes


def tokenize_line(line: str) -> list[Token]:
    """Return one or two tokens. The second is the five columns from its first letter, blanks included."""
    first, _, rest = line[:COLUMN_COUNT].upper().translate(_FOLDED).partition(" ")
    tokens = [(a5.make_lookup_key(first), first[:ECHO_LENGTH])]
    if second := rest.lstrip(" "):
        tokens.append((a5.make_lookup_key(second), second.partition(" ")[0][:ECHO_LENGTH]))
    return tokens
