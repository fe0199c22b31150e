// This tab's game, kept consistent with its stored copy, which other tabs can change.
// A new game and a loaded save each get a key of their own, and nothing here deletes a game.
import { DIGEST, postJson } from "./server.js";
import { createKey, listGames, readTurns, writeTurns } from "./storage.js";

export const FILE_NAME = document.documentElement.dataset.fileName;

export const game = { key: null, turns: [], isStored: true };
let storedRevision = ""; // as this tab last read or wrote it

const getRevision = (turns) => `${turns.length} ${turns.at(-1).state}`;

const removeEndMarker = (transcript) => transcript.replace(/(?<=\n)#! end\n$/, "");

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

// Try again to store a game that did not fit, and return whether it is stored.
export function ensureStored() {
  if (!game.isStored) storeTurns(game.turns);
  return game.isStored;
}

// `storedGame` is an element of `listGames()`. One of an earlier version of the data file continues as a copy.
export async function openGame({ key, digest }) {
  const turns = readTurns(key);
  if (!turns) throw new Error("That game has been deleted.");
  if (digest !== DIGEST) return restoreSave(turns.at(-1).state);
  selectGame(key, turns);
  writeTurns(key, turns); // only the timestamp changes, so a failure loses nothing
}

export async function startGame() {
  const opening = await postJson("turn", {});
  storeTurns([opening], createKey(DIGEST));
}

export async function restoreSave(text) {
  const turn = await postJson("turn", { state: text || " " }); // an empty state would start a game
  const opening = await postJson("turn", {}); // a transcript replays only from a header and an opening
  const transcript = removeEndMarker(opening.transcript) + turn.transcript;
  storeTurns([{ ...turn, transcript, isRestore: true }], createKey(DIGEST));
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

// Undo stops at the start of this game, so that repeating it cannot reach another.
export const canUndo = () => Boolean(game.turns.at(-2)?.state);

export function undoTurn() {
  if (canUndo()) storeTurns(game.turns.slice(0, -1));
}

// `origin` lets the terminal load the cave. It is appended as text, since a 64-bit seed does not fit a JavaScript number.
export const buildSave = () => `${game.turns.at(-1).state.trimEnd().slice(0, -1)},"origin":${document.documentElement.dataset.origin}}\n`;

// A game that an earlier release stored can have a save loaded after its end, so only the last entry keeps its end marker.
export function buildTranscript() {
  const entries = game.turns.map((turn) => turn.transcript);
  return [...entries.slice(0, -1).map(removeEndMarker), entries.at(-1)].join("");
}
