"""The replies that the 350-point program prints from its code. The wording is Don Woods's (1977).

The keys are those of [replies] in a cave's TOML file. A number is a message in section 6.
"""

DEFAULT_MESSAGES: frozendict[str, int | str] = frozendict(
    answer_the_question="Please answer the question.",
    do_what_with="What do you want to do with the %W?",
    verb_what="%W What?",
    see_no="I see no %W here.",
    okay_said='Okay, "%W".',
    dwarves="There are %1 threatening little dwarves in the room with you.",
    knives="%1 of them throw knives at you!",
    knives_hit="%1 of them get you!",
    hint_cost="I am prepared to give you a hint, but it will cost you%2 points.",
    suspend_terms=(
        "I can suspend your adventure for you so that you can resume later, but\n"
        "you will have to wait at least 90 minutes before continuing."
    ),
    opening_hours=(
        "         Mon - Fri:  Open all day\n         Sat - Sun:  Open all day\n         Holidays:   Open all day"
    ),
    score_so_far="If you were to quit now, you would score%4 out of a possible%4.",
    final_score="You scored%4 out of a possible%4, using%5 turns.",
    next_rank="To achieve the next higher rating, you need%3 more point%S.",
    top_rank="To achieve the next higher rating would be a neat trick!\n\nCongratulations!!",
    off_the_scale="You just went off my scale!!",
    one_dwarf=4,
    one_knife=5,
    no_knife_hits=6,
    one_knife_hits=7,
    hollow_voice=8,
    no_way=9,
    knife_misses=52,
    knife_hits=53,
)
