// This tab's game, kept consistent with its stored copy, which other tabs can change.
import { DIGEST, postJson } from "./server.js";
import { createKey, deleteGame, listGames, readTurns, writeTurns } from "./storage.js";

export const FILE_NAME = document.documentElement.dataset.fileName;

export const game = { key: null, turns: [], isStored: true };
let storedRevision = ""; // as this tab last read or wrote it

const getRevision = (turns) => `${turns.length} ${turns.at(-1).state}`;

function selectGame(key, turns) {
  Object.assign(game, { key, turns, isStored: true });
  storedRevision = getRevision(turns);
  history.replaceState({ key }, ""); // a reload of this tab reopens this game
}

function storeTurns(turns, key = game.key) {
  if (writeTurns(key, turns)) return selectGame(key, turns);
  Object.assign(game, { key, turns, isStored: false });
}

// Adopt the turns that another tab has stored, and return whether there were any.
export function synchronizeGame() {
  const turns = game.key && readTurns(game.key);
  if (!turns || getRevision(turns) === storedRevision) return false;
  if (!game.isStored) {
    storeTurns(game.turns, createKey(DIGEST)); // the two tabs have diverged, so both games are kept
    return false;
  }
  selectGame(game.key, turns);
  return true;
}

// `storedGame` is an element of `listGames()`. One of an earlier version of the data file continues as a copy.
export async function openGame({ key, digest }) {
  const turns = readTurns(key);
  if (!turns) throw new Error("That game has been deleted.");
  if (digest === DIGEST) return storeTurns(turns, key);
  const restoreTurn = await postJson("turn", { state: turns.at(-1).state });
  storeTurns([{ ...(await postJson("turn", {})), state: undefined }, restoreTurn], createKey(DIGEST));
}

export async function startGame() {
  const opening = await postJson("turn", {});
  synchronizeGame();
  const isUnplayed = game.turns.length === 1;
  const previousKey = isUnplayed ? game.turns[0].previousKey : game.key;
  if (isUnplayed) deleteGame(game.key);
  storeTurns([{ ...opening, previousKey }], createKey(DIGEST));
}

// Open the latest game of this cave, or start one. Return a notice if a stored game does not fit the edited file.
export async function loadGame() {
  const games = listGames();
  const ownGames = games.filter(({ digest }) => digest === DIGEST);
  const latestGame = ownGames.find(({ key }) => key === history.state?.key) ?? ownGames[0];
  if (latestGame) return selectGame(latestGame.key, latestGame.turns);
  const previousVersion = games.find(({ fileName }) => fileName === FILE_NAME);
  if (!previousVersion || previousVersion.turns.at(-1).over) return startGame();
  try {
    await openGame(previousVersion);
  } catch (error) {
    if (error.status !== 400) throw error;
    await startGame();
    return `A new game has started: ${error.message}`;
  }
}

export async function sendCommand(command) {
  const { over, state, last_command } = game.turns.at(-1);
  if (over) throw Object.assign(new Error("The game is over. Undo, or start a new one."), { status: 400 });
  const turn = await postJson("turn", { state, command, last_command, forgiving: true });
  if (synchronizeGame()) throw new Error("Another tab has played a turn, which is shown here.");
  storeTurns([...game.turns, { ...turn, view: undefined }]);
  return turn;
}

export async function restoreSave(text) {
  const turn = await postJson("turn", { state: text || " " }); // an empty state would start a game
  synchronizeGame();
  storeTurns([...game.turns, turn]);
}

// Before its first turn, undo returns to the game that this one replaced.
export const canUndo = () =>
  Boolean(game.turns.length === 1 ? game.turns[0].previousKey && readTurns(game.turns[0].previousKey) : game.turns.at(-2)?.state);

export async function undoTurn() {
  if (!canUndo()) return;
  if (game.turns.length > 1) return storeTurns(game.turns.slice(0, -1));
  deleteGame(game.key);
  await openGame({ key: game.turns[0].previousKey, digest: DIGEST });
}

// `origin` lets the terminal load the cave. It is appended as text, since a 64-bit seed does not fit a JavaScript number.
export const buildSave = () => `${game.turns.at(-1).state.trimEnd().slice(0, -1)},"origin":${document.documentElement.dataset.origin}}\n`;

// A save can be loaded after the game has ended, so only the last entry keeps its end marker.
export function buildTranscript() {
  const entries = game.turns.map((turn) => turn.transcript);
  return [...entries.slice(0, -1).map((entry) => entry.replace(/(?<=\n)#! end\n$/, "")), entries.at(-1)].join("");
}
