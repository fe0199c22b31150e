// The current room and the player's map. Neither is ever shown for another turn than the latest.
import { createElement, getElement } from "./dom.js";
import { postJson } from "./server.js";

const MAX_CACHE_SIZE = 50;
const map = getElement("map");
const responses = new Map(); // by state, so that undo needs no server
let currentState;

function centerCurrentRoom() {
  const [room, frame] = [map.querySelector(".here"), map].map((element) => element?.getBoundingClientRect());
  if (room) map.scrollBy(room.x - frame.x + (room.width - frame.width) / 2, room.y - frame.y + (room.height - frame.height) / 2);
}

async function fetchMap(state) {
  if (!responses.has(state)) responses.set(state, await postJson("map", { state }));
  const response = responses.get(state);
  if (responses.size > MAX_CACHE_SIZE) responses.delete(responses.keys().next().value);
  return response;
}

export async function renderRoomAndMap(state) {
  currentState = state;
  map.ariaBusy = "true";
  const { view = "", svg, message } = await fetchMap(state).catch((error) => error);
  if (state !== currentState) return;
  map.ariaBusy = "false";
  getElement("view").textContent = view.replace(/(?<!\n)\n(?!\n)/g, " ").replaceAll("\n\n", "\n");
  map.replaceChildren(
    svg ? new DOMParser().parseFromString(svg, "image/svg+xml").documentElement : createElement("p", `The map is unavailable. ${message}`),
  );
  centerCurrentRoom();
}

new ResizeObserver(centerCurrentRoom).observe(map);
addEventListener("online", () => currentState && renderRoomAndMap(currentState));
