import sys

from tools.benchmarks import commands, engine, solver, testgen, web
from tools.benchmarks.timing import SHARED

BENCHMARKS = {
    "turns": engine.measure_turns,
    "states": engine.measure_states,
    "commands": engine.measure_useful_commands,
    "startup": commands.measure_startup,
    "replay": commands.measure_replay,
    "seeds": commands.measure_seed_search,
    "maps": commands.measure_maps,
    "xref": commands.measure_xref,
    "growth": commands.measure_growth,
    "solve350": solver.measure_median_solve,
    "solve": solver.measure_solver,
    "suites": testgen.measure_suites,
    "web": web.measure_turn_endpoint,
}
SEARCHES = "solve350", "solve", "suites"  # these take long, so they run only by name

if not SHARED.is_dir():
    sys.exit(f"The benchmarks play the recordings in {SHARED}, which is missing.")
if unknown_names := set(sys.argv[1:]) - BENCHMARKS.keys():
    sys.exit(f"There is no benchmark {min(unknown_names)}; choose from {', '.join(BENCHMARKS)}.")
for name in sys.argv[1:] or [name for name in BENCHMARKS if name not in SEARCHES]:
    BENCHMARKS[name]()
