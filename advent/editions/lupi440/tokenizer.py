"""How the 440 reads a line: 24 columns, and words of five to seven significant letters."""

from advent import a5
from advent.editions.common.tokenizer import ECHO_LENGTH, Token
from advent.model.vocabulary import Vocabulary, Word

COLUMN_COUNT = 24
WORD_LENGTH = 7

_FOLDED = {code: code - 32 for code in range(ord("Z") + 1, 128)}  # punctuation is shifted too


def tokenize_line(line: str) -> list[Token]:
    """Return at most two tokens."""
    words = [word for word in line[:COLUMN_COUNT].translate(_FOLDED).split(" ") if word]
    return [(word[:WORD_LENGTH], word[:ECHO_LENGTH]) for word in words[:2]]


def index_words(vocabulary: Vocabulary) -> dict[str, Word]:
    """The sixth and seventh letters of an entry are compared only if they are typed."""
    index: dict[str, Word] = {}
    for word in vocabulary:
        for length in range(a5.WORD_LENGTH, WORD_LENGTH + 1):
            index.setdefault(word.text.upper()[:length], word)
    return index
