"""The search model of a Scott Adams database: which commands to try, what wins, and how far away that is.

The distance is the cost of a plan for a relaxed problem, in which no fact ever becomes false. A "line" is one action
of the database. Each module builds on those before it:

- `lines` decodes the actions;
- `commands` spells the command that runs each line, and lists those that apply in a state;
- `locations` finds where each line can run and where each item can be;
- `planning_graph` solves a relaxed problem, and knows nothing of the game;
- `facts` defines the facts of the game's relaxed problem, and `goals` those that win it;
- `operators` translates the lines into that problem, with the preconditions that `hazards` and `transport` add;
- `heuristic` turns the plan from a state into a distance and preferred commands;
- `relevance` decides which differences between states the explorer should notice;
- `model` puts all this behind the `SearchModel` interface.
"""
