"""The search for treasure hunts: it discovers what the puzzles need, orders the tasks, and plays them.

Its terms:

- world: a relaxed state in which discovery has made some changes;
- probe location: a room in a world;
- operator: an effect, with the commands that have it and the items that they need;
- product: what an operator leaves the player carrying;
- cause: the operator that made the world in which something was found;
- task: a step of a plan, such as "go to the keys and take them";
- method: a task, with the preconditions and the cause of the operator that it came from;
- milestone: a fact that shows progress before it scores;
- position: a relaxed state between two tasks, with the cached results of tasks there.
"""
