// Each game is one localStorage entry, `advent-DIGEST[-ID]`, which holds the list of the server's responses.
// A new game gets a new key, so it never overwrites another.
const KEY_PATTERN = /^advent-([0-9a-f]{64})(?:-\w+)?$/;
const UNDO_COUNTS = [200, 100, 50, 25, 12, 6, 3, 1, 0];

export const createKey = (digest) => `advent-${digest}-${crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}`;

// Return null if the entry is missing or damaged, or if storage is disabled.
export function readTurns(key) {
  try {
    const turns = JSON.parse(localStorage.getItem(key));
    return turns.at(-1).state ? turns : null;
  } catch {
    return null;
  }
}

// Return the readable games, the last played first. Release 1 stored no timestamp.
export function listGames() {
  try {
    return Object.keys(localStorage)
      .filter((key) => KEY_PATTERN.test(key))
      .map((key) => ({ key, digest: key.match(KEY_PATTERN)[1], turns: readTurns(key) }))
      .filter(({ turns }) => turns)
      .map((game) => ({ ...game, fileName: getFileName(game.turns), timestamp: game.turns[0].timestamp ?? 0 }))
      .sort((first, second) => second.timestamp - first.timestamp);
  } catch {
    return [];
  }
}

function getFileName(turns) {
  try {
    return JSON.parse(turns.at(-1).state).game;
  } catch {
    return "unknown";
  }
}

export function deleteGame(key) {
  if (readTurns(key)) localStorage.removeItem(key);
}

function tryWrite(key, turns, undoCount) {
  const firstIndex = turns.length - 1 - undoCount;
  const trimmedTurns = turns.map((turn, index) => (index < firstIndex ? { ...turn, state: undefined } : turn));
  try {
    localStorage.setItem(key, JSON.stringify(trimmedTurns));
    return true;
  } catch {
    return false;
  }
}

// Return whether the game was stored. Over quota, undo histories are shortened, those of other games first.
export function writeTurns(key, turns) {
  const stampedTurns = turns.with(0, { ...turns[0], timestamp: Date.now() });
  return UNDO_COUNTS.some((undoCount) => {
    if (tryWrite(key, stampedTurns, undoCount)) return true;
    for (const game of listGames()) {
      if (game.key !== key && game.turns.at(-2 - undoCount)?.state) tryWrite(game.key, game.turns, undoCount);
    }
    return tryWrite(key, stampedTurns, undoCount);
  });
}
