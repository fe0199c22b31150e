"""The messages of the core, and those that several puzzles print. A puzzle's own are in its `Message` class.

A number is a message in section 6. A string is a stock reply: a key under [replies] in a cave's TOML
file, for which each variant supplies a text or a number.
"""

type MessageId = int | str

SILENCE = 0

# Parsing
OK = 54
WELCOME = 65
TYPE_W = 17
DONT_UNDERSTAND = 13
UNKNOWN_WORD = 60
WHAT = 61
ANSWER_THE_QUESTION = "answer_the_question"
DO_WHAT_WITH = "do_what_with"
VERB_WHAT = "verb_what"
SEE_NO = "see_no"
NO_SUCH_VERB = "no_such_verb"

# Moving
UNSURE_OF_FACING = 10
IN_FROM_OUT = 11
CANNOT_APPLY = 12
NO_MORE_DETAIL = 15
PITCH_DARK = 16
FELL_IN_PIT = 23
CAVE_IS_DOWNSTREAM = 57
NEED_DETAIL = 58
CANNOT_FIND = 59
WHICH_WAY = 80
FORGOT_THE_WAY = 91
NO_WAY_BACK = 140
TWISTED_PATH = 274
NO_WAY = "no_way"

# The end of the game
FIRST_OBITUARY = 81  # an offer of reincarnation and its acceptance, for each life
DEAD_AT_CLOSING = 131
FINAL_SCORE = "final_score"
NEXT_RANK = "next_rank"
TOP_RANK = "top_rank"
OFF_THE_SCALE = "off_the_scale"

# Printed by several puzzles
CANNOT_BE_SERIOUS = 25
NOT_CARRYING = 29
NO_KEYS = 31
ALREADY_LOCKED = 34
ALREADY_UNLOCKED = 37
NOTHING_HAPPENS = 42
BARE_HANDS = 49
LOST_APPETITE = 71
WOULD_EAT_YOU = 102
RIDICULOUS = 110
NOTHING_TO_FILL_WITH = 144
ALREADY_DEAD = 167
