// The transcript on screen.
import { createElement, getElement } from "./dom.js";

const NARROW_SCREEN = matchMedia("(max-width: 55rem)");
const log = getElement("log");
let renderedTurns = [];

// Long lines are hard-wrapped for a teletype, and a narrow screen would wrap them again.
const reflowText = (text) => (NARROW_SCREEN.matches ? text.replace(/(?<=[^\n]{50})\n(?=\S)/g, " ") : text);

function createEntry(turn, index) {
  const isRestore = turn.isRestore || (turn.command === null && index > 0); // earlier releases loaded saves mid-game
  const heading = isRestore ? "[Save loaded]" : index ? `> ${turn.command}` : `[Seed ${turn.seed}]`;
  const entry = createElement("div");
  entry.append(createElement("p", heading, { className: "command" }));
  if (turn.notice) entry.append(createElement("p", turn.notice, { className: "notice" }));
  entry.append(createElement("p", reflowText((isRestore && !turn.asking && !turn.over && !turn.suspended && turn.view) || turn.output)));
  if (turn.new_settings) {
    const text = `The new settings apply once this replaces [hours] in the server's TOML file:\n${turn.new_settings}`;
    entry.append(createElement("p", text, { className: "notice" }));
  }
  return entry;
}

function scrollToEnd() {
  log.scrollTop = log.scrollHeight;
}

// Unchanged entries stay in the DOM, so that a screen reader announces only the new ones.
export function renderLog(turns) {
  const changedIndex = turns.findIndex((turn, index) => turn.transcript !== renderedTurns[index]?.transcript);
  const keptCount = changedIndex < 0 ? turns.length : changedIndex;
  while (log.children.length > keptCount) log.lastChild.remove();
  log.append(...turns.slice(keptCount).map((turn, offset) => createEntry(turn, keptCount + offset)));
  renderedTurns = turns;
  scrollToEnd();
}

new ResizeObserver(scrollToEnd).observe(log); // the keyboard or a message has changed the log's height
