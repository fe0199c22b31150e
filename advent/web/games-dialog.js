// The list of the games that this browser stores.
import { createElement, downloadText, getElement } from "./dom.js";
import { FILE_NAME, game } from "./game.js";
import { DIGEST } from "./server.js";
import { deleteGame, listGames } from "./storage.js";

const dialog = getElement("games-dialog");

export function formatStatus(turn) {
  const score = turn.max_score && `Score ${turn.score} of ${turn.max_score}`;
  return [turn.over && "Game over", score, `Turn ${turn.turns}`].filter(Boolean).join(" · ");
}

function createRow(storedGame, onOpen) {
  const { key, digest, fileName, timestamp, turns } = storedGame;
  const isCurrent = key === game.key;
  const date = timestamp && new Date(timestamp).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const name = fileName + (fileName === FILE_NAME && digest !== DIGEST ? " (another version)" : "");
  const row = createElement("li");
  row.append(
    createElement("p", [isCurrent && "This game", name, formatStatus(turns.at(-1)), date].filter(Boolean).join(" · ")),
    createElement("button", "Open", {
      disabled: isCurrent || (digest !== DIGEST && fileName !== FILE_NAME),
      onclick() {
        dialog.close();
        onOpen(storedGame);
      },
    }),
    createElement("button", "Download", {
      onclick: () => downloadText(`${fileName.replace(/\.\w+$/, "")}.json`, turns.at(-1).state),
    }),
    createElement("button", "Delete", {
      disabled: isCurrent,
      onclick() {
        if (!confirm("Delete this game permanently?")) return;
        deleteGame(key);
        row.remove();
      },
    }),
  );
  return row;
}

export function showGamesDialog(onOpen) {
  getElement("game-list").replaceChildren(...listGames().map((storedGame) => createRow(storedGame, onOpen)));
  dialog.showModal();
}
