"""Reduces an English description to a short noun phrase in title case."""

import re

MAX_PHRASE_LENGTH = 34
_MAX_TEXT_LENGTH = 400  # of the text that is searched for a phrase

_PREPOSITIONS = (
    "about above across along among around at behind below beneath beside between by for from in inside into near "
    "of off on outside over through to toward towards under upon with within"
)
_PREPOSITION = f"(?:{_PREPOSITIONS.replace(' ', '|')})"
_MINOR_WORDS = frozenset(f"a an and or the de {_PREPOSITIONS}".split())
_ARTICLE = r"(?:an?|the|some|this|my|your)"
_VERB = r"(?:is|are|was|has|have|becomes?|seems?|goes|go|runs?|leads?|ends|opens|slopes|fills|continues|can|turns)"
_PARTICIPLE = (
    rf"(?:(?:runn|lead|end|look|go|head|stick|ly)ing(?= (?:{_PREPOSITION}|up|down|out|north|south|east|west)\b)|"
    r"overlooking|facing|surrounded|covered|full of|with (?:exits|passages)|anchored|far (?:to|off|in)|"
    r"parallel|halfway|high (?:in|on|above)|next to|just|almost|about|approximately|somewhere|\w+ed (?:with|by)|lit by)"
)
_PART_NOUN = r"(?:ends?|sides?|top|bottom|edge|brink|foot|middle|cent(?:er|re)|front|back|part|section|base|entrance)"

_SENTENCE_END = re.compile(r"(?<!\bmt)(?<!\bst)(?<!\bdr)(?<!\bmr)[.!?;:]+[\"']?(?:\s+|$)| ?--+ ?| - | ?\(", re.I)
_SUBJECT = re.compile(
    r"(?:you(?:'re| are| have|'ve| find yourself| stand| enter)|this is|i'?m|i am|it's|we're)(?: now)? "
    rf"(?:(?:(?!\w*thing)\w+ing|walked|crawled|\w+ed(?= into )|slid|fallen|reached|entered|come|made it|lost|"
    rf"(?:\w+ly|now)(?= {_PREPOSITION} ))"
    r"(?: \w+ly)?(?: (?:around|out)(?= [io]n ))? )?"
    r"(?:surrounded by |(?:in|at|on|n|inside(?: of)?|into|through|along|to|within) )?"
    r"(?:what (?:looks|seems|appears) (?:to be|like) )?",
    re.I,
)
_INTERJECTIONS = re.compile(rf"^(?:\w+(?:,? \w+)?!+[. ]*)+(?={_SUBJECT.pattern})", re.I)
_PREDICATE = re.compile(
    rf"the (?P<noun>[\w/ -]+?)(?: here)? (?:is|becomes|gets|has (?:got|become))(?: growing)?"
    rf"(?: too?| very)? (?!{_ARTICLE} |{_PREPOSITION} |not? )(?P<adjective>\w+)",
    re.I,
)
_CLAUSE_END = re.compile(
    rf",? (?:which|that|who|where|whose|while|but|as|so|here|there|again|now|i|you|it|{_VERB}(?= ))\b(?!-)"
    rf"|, (?:{_ARTICLE}|{_PREPOSITION}|and|all|\w+ing {_PREPOSITION})\b"
    rf"|(?<!\ba)(?<!\ban)(?<!\bthe),? {_PARTICIPLE} | and {_ARTICLE} | to the (?:north|south|east|west)\w*\b(?! of)",
    re.I,
)
_FILLER = re.compile(
    rf"(?<!\S)(?:{_ARTICLE}|both|very|rather|fairly|quite|extremely) |[,\"*…]|(?<!\w)'|(?<!s)'(?!\w)|\.\.\.", re.I
)
_PHRASE_START = re.compile(rf" (?={_PREPOSITION} )(?!of )", re.I)
_TRAILING_WORDS = re.compile(rf"(?: (?:{_PREPOSITION}|and|or))+$", re.I)
_ABBREVIATION = re.compile(r"[ns][ew]|ns|ew|[nsew]|i{2,3}|[a-z]\d+", re.I)


def collapse_whitespace(text: str) -> str:
    return " ".join(text.split())


def select_english_text(text: str) -> str:
    """Return `text` on one line. A bilingual file alternates translated lines with the English ones."""
    lines = text.split("\n")
    english_lines = [line for line in lines if line.strip() and max(line) < "\u2e80"]  # before the CJK blocks
    return collapse_whitespace(" ".join(english_lines or lines))


def name_description(text: str, max_length: int = MAX_PHRASE_LENGTH) -> str:
    """Return a name for the room that `text` describes, or "" if `text` has no words."""
    text = select_english_text(text)[:_MAX_TEXT_LENGTH].lstrip("* ").replace("\u2019", "'")
    text = re.sub(r"\bcontaining (?:several |many )?", "with ", text, flags=re.I)
    phrase = _FILLER.sub("", _CLAUSE_END.split(_select_clause(text), maxsplit=1)[0])
    return convert_to_title_case(shorten_phrase(collapse_whitespace(phrase).strip("' "), max_length))


def _select_clause(text: str) -> str:
    """Return the part of `text` that starts with the noun phrase for the location."""
    text = re.sub(r"^(?:as|when|while) (?=you )", "", text, flags=re.I)
    sentences = [sentence for sentence in _SENTENCE_END.split(_INTERJECTIONS.sub("", text)) if sentence] or [""]
    if match := _SUBJECT.match(sentences[0].removeprefix("I think ")):
        return match.string[match.end() :]
    if match := _PREDICATE.match(sentences[0]):
        return f"{match['adjective']} {match['noun']}"
    if len(sentences) > 1 and sentences[1].casefold() == "dead end":
        return f"dead-end {_CLAUSE_END.split(sentences[0])[0]}"
    return re.sub(r"^(?:there(?: is| are|'s)|in|on|at) ", "", sentences[0], flags=re.I)


def shorten_phrase(phrase: str, max_length: int) -> str:
    """Drop prepositional phrases from the end, then adjectives, until `phrase` has at most `max_length` characters."""
    parts = _PHRASE_START.split(phrase)
    while len(parts) > 1 and len(" ".join(parts)) > max_length and not _is_incomplete(" ".join(parts[:-1])):
        parts.pop()
    phrase = _TRAILING_WORDS.sub("", " ".join(parts))
    if len(phrase) <= max_length:
        return phrase
    head, preposition, complement = (*re.split(f"( {_PREPOSITION} )", phrase, maxsplit=1, flags=re.I), "", "")[:3]
    if complement and _is_incomplete(head):
        return head + preposition + shorten_phrase(complement, max_length - len(head + preposition))
    words = head.split()
    while len(words) > 1 and (len(" ".join(words)) > max_length or words[0].lower() in ("and", "or")):
        del words[0]
    return " ".join(words)[:MAX_PHRASE_LENGTH]


def _is_incomplete(phrase: str) -> bool:
    """Return whether `phrase` ends in a noun such as "end" or "top", which needs its complement."""
    return bool(re.search(rf"\b{_PART_NOUN}$", phrase, re.I))


def remove_locative(phrase: str) -> str:
    """Reduce "West End of Long Hall" to "Long Hall", and "Below Grate" to "Grate"."""
    return re.sub(rf"^(?:(?:\w+ )?{_PART_NOUN} of|{_PREPOSITION}) ", "", phrase, flags=re.I)


def convert_to_title_case(phrase: str) -> str:
    def convert_word(match: re.Match[str]) -> str:
        word = match[0]
        if match.start() and word.lower() in _MINOR_WORDS:
            return word.lower()
        if _ABBREVIATION.fullmatch(word):
            return word.upper()
        return word.capitalize() if word[:2].isupper() else word[0].upper() + word[1:]

    return re.sub(r"\w[\w']*", convert_word, phrase)
