// The search of `advent route`. advent/analysis/routes/search.py explains it.
const MAX_VISIT_COUNT = 16;

/** Returns `{ moves, numerator, denominator }`, or null if there is no route. */
function findShortestRoute(rooms, start, goal, allowsChance) {
  const isState = (resource) => resource.startsWith("initial_state");
  return searchRoutes(rooms, start, goal, allowsChance, () => true) ?? searchRoutes(rooms, start, goal, allowsChance, isState);
}

/** Returns the note of each of `moves`, which depends on what the route has lost by then. */
function listNotes(moves) {
  const lost = new Set();
  return moves.map((move) => {
    for (const resource of move.loses) lost.add(resource);
    return move.needs.some((resource) => lost.has(resource)) ? move.conflictNote : move.note;
  });
}

function compareRoutes(a, b) {
  const probabilityOrder = Math.sign(Number(b.numerator * a.denominator - a.numerator * b.denominator));
  return probabilityOrder || a.fatalCount - b.fatalCount || a.conditionCount - b.conditionCount;
}

function addMove(route, move, lost) {
  const [numerator, denominator] = move.odds.map(BigInt);
  return {
    room: move.to,
    moves: [...route.moves, move],
    lost,
    numerator: route.numerator * numerator,
    denominator: route.denominator * denominator,
    fatalCount: route.fatalCount + Number(move.canKill),
    conditionCount: route.conditionCount + move.conditionCount,
  };
}

function searchRoutes(rooms, start, goal, allowsChance, isTracked) {
  const lossesByRoom = new Map(Object.keys(rooms).map((room) => [Number(room), []]));
  let frontier = [{ room: start, moves: [], lost: new Set(), numerator: 1n, denominator: 1n, fatalCount: 0, conditionCount: 0 }];
  while (frontier.length) {
    const successors = [];
    for (const route of frontier.sort(compareRoutes)) {
      if (route.room === goal) return route;
      const earlierLosses = lossesByRoom.get(route.room);
      const isDominated = earlierLosses.some((lost) => lost.isSubsetOf(route.lost));
      if (isDominated || earlierLosses.length === MAX_VISIT_COUNT) continue;
      earlierLosses.push(route.lost);
      for (const move of rooms[route.room].moves) {
        const lost = route.lost.union(new Set(move.loses.filter(isTracked)));
        const isConsistent = lost.isDisjointFrom(new Set(move.needs));
        const isCertain = move.odds[0] === move.odds[1];
        if (isConsistent && (allowsChance || isCertain)) successors.push(addMove(route, move, lost));
      }
    }
    frontier = successors;
  }
  return null;
}

function summarizeRoute({ moves, numerator, denominator }) {
  const percent = Number((Number((numerator * 10n ** 40n) / denominator) / 1e38).toPrecision(10));
  const chance = numerator < denominator ? `, ${percent}% to get there at the first try` : "";
  return `${moves.length} command${moves.length === 1 ? "" : "s"}${chance}`;
}
