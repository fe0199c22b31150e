// The hint box. It belongs to one position: the first request shows the clue, and the second adds the commands.
import { getElement } from "./dom.js";
import { game } from "./game.js";
import { postJson } from "./server.js";

let hint = null; // { state, clue, commands, isRevealed }

const getState = () => game.turns.at(-1)?.state;

export async function requestHint() {
  const state = getState();
  if (hint?.state === state && hint.commands.length) {
    hint.isRevealed = true;
    return;
  }
  const { clue, commands } = await postJson("hint", { state });
  hint = { state, clue, commands, isRevealed: clue === hint?.clue };
}

// Revealed commands stay visible while the player types them in order.
export function advanceHint(previousState, command) {
  if (hint?.state !== previousState || !hint.isRevealed || hint.commands.length < 2) return;
  if (command.toLowerCase() === hint.commands[0].toLowerCase()) hint = { ...hint, state: getState(), commands: hint.commands.slice(1) };
}

export function renderHint() {
  const box = getElement("hint-text");
  box.hidden = !hint || hint.state !== getState();
  if (box.hidden) return;
  const detail = hint.isRevealed ? `Try: ${hint.commands.join(", ")}` : "Press Hint again for the commands.";
  box.textContent = hint.commands.length ? `${hint.clue} ${detail}` : hint.clue;
}
