// Connects the controls to the game. Input can arrive while a request is pending, so tasks run from a queue.
import { downloadText, getElement } from "./dom.js";
import {
  buildSave, buildTranscript, canUndo, ensureStored, game, loadGame, openGame, restoreSave, sendCommand,
  startGame, synchronizeGame, undoTurn,
} from "./game.js";
import { formatStatus, showGamesDialog } from "./games-dialog.js";
import { advanceHint, renderHint, requestHint } from "./hint.js";
import { renderLog } from "./log.js";
import { renderRoomAndMap } from "./map.js";

const input = getElement("command");
const queue = []; // of { run, command }; the first is running
let failedTasks = [];
let historyOffset = 0; // from the draft, which is 0
let draft = "";
let hasLeftStoredGame = false; // until the next command

function renderGame() {
  const turn = game.turns.at(-1);
  for (const id of ["transcript", "save", "load", "hint"]) getElement(id).disabled = !turn;
  getElement("undo").disabled = !canUndo();
  getElement("storage-warning").hidden = game.isStored;
  getElement("previous-game").hidden = !hasLeftStoredGame;
  if (!turn) return;
  getElement("status").textContent = formatStatus(turn);
  getElement("inventory").textContent = turn.inventory.join(", ") || "Nothing";
  renderLog(game.turns);
  renderHint();
  renderRoomAndMap(turn.state);
}

const listQueuedCommands = (tasks) => tasks.map((task) => task.command).filter(Boolean);

function renderQueue() {
  getElement("pending").hidden = !queue.length;
  getElement("pending").textContent = `Waiting for the server… ${listQueuedCommands(queue).join(", ")}`;
}

function showError(message = "", retryTasks = []) {
  failedTasks = retryTasks;
  getElement("error").textContent = message;
  getElement("retry").hidden = !retryTasks.length;
}

// The tasks after a failed one depend on its result, so they are cancelled too.
function cancelQueue(error) {
  const tasks = queue.splice(0);
  const commands = listQueuedCommands(tasks);
  const isPermanent = error.status >= 400 && error.status < 500;
  showError(error.message + (commands.length ? ` Not played: ${commands.join(", ")}.` : ""), isPermanent ? [] : tasks);
  input.value ||= commands[0] ?? "";
}

async function runQueue() {
  while (queue.length) {
    try {
      synchronizeGame();
      const notice = !game.turns.length && (await loadGame());
      if (notice) showError(notice);
      await queue[0].run?.();
      queue.shift();
    } catch (error) {
      cancelQueue(error);
    }
    renderQueue();
    renderGame();
  }
}

function enqueueTasks(...tasks) {
  const isIdle = !queue.length;
  queue.push(...tasks);
  renderQueue();
  if (!isIdle) return;
  showError();
  runQueue();
}

async function playCommand(command) {
  const { state } = game.turns.at(-1);
  const { request, command: sentCommand } = await sendCommand(command);
  hasLeftStoredGame = false;
  advanceHint(state, sentCommand);
  if (request) getElement(request === "save" ? "save" : "load").click();
}

function showPanel(isVisible) {
  document.body.classList.toggle("panel-visible", isVisible);
  getElement("panel-toggle").ariaExpanded = isVisible;
}

// The check runs in the queue, because a command that is still pending can fill the storage.
function switchGame(openNextGame) {
  async function run() {
    const isStored = ensureStored();
    if (!isStored && !confirm("This game is not stored, and its latest turns will be lost. Leave it?")) return;
    await openNextGame();
    hasLeftStoredGame = isStored;
  }
  showPanel(false);
  enqueueTasks({ run });
  input.focus();
}

getElement("form").onsubmit = (event) => {
  event.preventDefault();
  const command = input.value;
  [input.value, historyOffset] = ["", 0];
  if (command.trim().toLowerCase() === "/hint") enqueueTasks({ run: requestHint });
  else if (command.trim() || game.turns.at(-1)?.asking) enqueueTasks({ command, run: () => playCommand(command) });
  input.focus();
};
input.onkeydown = (event) => {
  const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!step || event.isComposing) return;
  event.preventDefault();
  const commands = [...game.turns.map((turn) => turn.command).filter(Boolean), ...listQueuedCommands(queue)];
  if (!historyOffset) draft = input.value;
  historyOffset = Math.min(Math.max(historyOffset + step, 0), commands.length);
  input.value = historyOffset ? commands.at(-historyOffset) : draft;
};
// A button that took the focus would close a phone's keyboard.
for (const button of document.querySelectorAll("#form button, #retry")) button.onmousedown = (event) => event.preventDefault();
getElement("retry").onclick = () => {
  if (input.value === listQueuedCommands(failedTasks)[0]) input.value = "";
  enqueueTasks(...failedTasks);
  input.focus();
};
getElement("undo").onclick = () => {
  enqueueTasks({ run: undoTurn });
  input.focus();
};
getElement("hint").onclick = () => enqueueTasks({ run: requestHint });
getElement("transcript").onclick = () => downloadText(`${document.title}.txt`, buildTranscript());
getElement("save").onclick = () => downloadText(`${document.title}.json`, buildSave());
getElement("load").onclick = () => getElement("file").click();
getElement("file").onchange = ({ target }) => {
  const [file] = target.files;
  if (file) switchGame(async () => restoreSave(await file.text()));
  target.value = "";
};
getElement("new").onclick = () => switchGame(startGame);
getElement("games").onclick = () => showGamesDialog((storedGame) => switchGame(() => openGame(storedGame)));
getElement("panel-toggle").onclick = () => showPanel(true);
getElement("panel-close").onclick = () => showPanel(false);

// A running task checks for another tab's turns itself, when its response arrives.
addEventListener("storage", () => !queue.length && synchronizeGame() && renderGame());
addEventListener("beforeunload", (event) => game.isStored || event.preventDefault());
// On iOS the keyboard shrinks only the visual viewport.
visualViewport.onresize = () => {
  document.body.style.height = `${visualViewport.height * visualViewport.scale}px`;
  if (visualViewport.scale === 1) scrollTo(0, 0);
};
enqueueTasks({});
