"""The replies that the 440 prints from its code, in Luckett and Pike's wording. A number fills 12 columns."""

from advent.editions.woods350.default_messages import DEFAULT_MESSAGES as WOODS_MESSAGES

DEFAULT_MESSAGES: frozendict[str, int | str] = WOODS_MESSAGES | frozendict(
    initializing="INITIALIZING..",
    answer_the_question="PLEASE ANSWER THE QUESTION.",
    do_what_with="WHAT DO YOU WANT TO DO WITH THE %W",
    verb_what="WHAT DO YOU WANT TO %W",
    see_no="I SEE NO %W",
    okay_said='OKAY, "%W"',
    dwarves=" THERE ARE    %9  THREATENING LITTLE DWARVES IN THE ROOM WITH YOU.",
    knives="    %9  OF THEM THROW KNIVES AT YOU!",
    knives_hit="    %9  OF THEM GET YOU!",
    hint_cost=" I AM PREPARED TO GIVE YOU A HINT, BUT IT WILL COST YOU    %9  POINTS.",
    suspend_terms="I CAN DUMP THIS ADVENTURE SO YOU CAN RESUME LATER.",
    opening_hours="THE CAVE IS OPEN AT ALL HOURS.",
    score_so_far="IF YOU WERE TO QUIT NOW, YOU WOULD SCORE    %9  OUT OF A POSSIBLE    %9 .",
    final_score="YOU SCORED    %9  OUT OF A POSSIBLE    %9 , USING    %9  TURNS.",
    next_rank="TO ACHIEVE THE NEXT HIGHER RATING, YOU NEED   %9  MORE POINTS.",
    top_rank="TO ACHIEVE THE NEXT HIGHER RATING WOULD BE A NEAT TRICK!\n\nCONGRATULATIONS!!",
    off_the_scale=" YOU JUST WENT OFF MY SCALE!!",
)
