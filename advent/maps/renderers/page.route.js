/**
 * Returns `{ moves, numerator, denominator }` for the route that `advent route` gives, or null if there is none:
 * the fewest moves, then the highest probability, then the fewest conditions.
 */
function findShortestRoute(rooms, start, goal, allowsChance) {
  const compareRoutes = (a, b) =>
    Math.sign(Number(b.numerator * a.denominator - a.numerator * b.denominator)) || a.conditionCount - b.conditionCount;
  const visitedRooms = new Set();
  let frontier = [{ room: start, moves: [], numerator: 1n, denominator: 1n, conditionCount: 0 }];
  while (frontier.length) {
    const successors = [];
    for (const route of frontier.sort(compareRoutes)) {
      if (route.room === goal) return route;
      if (visitedRooms.has(route.room)) continue;
      visitedRooms.add(route.room);
      for (const move of rooms[route.room].moves) {
        const [numerator, denominator] = move.odds.map(BigInt);
        if (!allowsChance && numerator !== denominator) continue;
        successors.push({
          room: move.to,
          moves: [...route.moves, move],
          numerator: route.numerator * numerator,
          denominator: route.denominator * denominator,
          conditionCount: route.conditionCount + move.conditionCount,
        });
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
