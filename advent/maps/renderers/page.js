const READABLE_SCALE = 1.2;

const getElement = (id) => document.getElementById(id);
const rooms = JSON.parse(getElement("rooms").textContent);
const [view, search, results, report] = ["view", "search", "results", "report"].map(getElement);
const [routeStart, routeGoal, risky] = ["route-start", "route-goal", "risky"].map(getElement);
const viewport = new Viewport(view);
const shapes = new Map([...view.querySelectorAll(".room")].map((shape) => [Number(shape.dataset.room), shape]));
const labels = new Map([...shapes].map(([number, shape]) => [number, findPanelLabel(shape)]));

/** Strings among `children` become text nodes, never markup. */
function createElement(tagName, properties, ...children) {
  const element = Object.assign(document.createElement(tagName), properties);
  element.append(...children.filter(Boolean));
  return element;
}

const createNote = (text) => text && createElement("span", { className: "muted" }, ` ${text}`);
const formatRoom = (number) => `${number} ${rooms[number]?.name ?? "(not in the file)"}`;
const createRoomLink = (number, ...children) =>
  createElement("a", { href: `#room-${number}` }, formatRoom(number), ...children);
const parseRoomNumber = (hash) => Number(hash.match(/^#room-(\d+)$/)?.[1]);

/** Returns the label, such as B11, by which other panels refer to the room of `shape`. */
function findPanelLabel(shape) {
  const texts = [...shape.querySelectorAll("text:not(.name, a *)")].map((text) => text.textContent).join(" ");
  return shape.dataset.label ?? texts.match(new RegExp(`\\b[A-Z]+${shape.dataset.room}\\b`))?.[0] ?? "";
}

function markRooms(className, numbers) {
  for (const [number, shape] of shapes) shape.classList.toggle(className, numbers.includes(number));
}

function focusSection(section) {
  section.scrollIntoView();
  section.focus({ preventScroll: true });
}

// The selected room

function listSourceRooms(number) {
  const hasExit = ({ exits }) => exits.some(([, outcomes]) => outcomes.some(({ room }) => room === number));
  return Object.keys(rooms).map(Number).filter((source) => source !== number && hasExit(rooms[source]));
}

function explainUndrawnRoom(number) {
  const sources = listSourceRooms(number).flatMap((source) => [", ", createRoomLink(source)]).slice(1);
  let reason = "This room is not drawn.";
  if (!rooms[number]) reason = `The file has no room ${number}.`;
  else if (rooms[number].isForced) reason = "This room is forced: the player never stops here, so it is not drawn.";
  return createElement("p", {}, reason, ...(sources.length ? [" Reached from ", ...sources, "."] : []));
}

function createOutcome({ room, text, note }) {
  const notes = [note, rooms[room]?.isForced && "forced"].filter(Boolean).join("; ");
  const destination = room === null ? text : createRoomLink(room);
  return createElement("div", {}, destination, createNote(notes && `(${notes})`));
}

function createRouteButton(text, select, number) {
  return createElement("button", { onclick: () => setRouteEndpoint(select, number) }, text);
}

function createRoomDetails(number) {
  const room = rooms[number];
  const items = room.items.map(([name, cause]) => (cause ? `${name} (later: ${cause})` : name)).join(", ");
  const exits = room.exits.flatMap(([words, outcomes]) => [
    createElement("dt", {}, words.join(", ") || "any word"),
    createElement("dd", {}, ...outcomes.map(createOutcome)),
  ]);
  const routeButtons = [
    createRouteButton("Route from here", routeStart, number), " ", createRouteButton("Route to here", routeGoal, number),
  ];
  return [
    createElement("h2", {}, formatRoom(number), createNote([labels.get(number), ...room.flags].filter(Boolean).join(" · "))),
    !shapes.has(number) && explainUndrawnRoom(number),
    !room.isForced && createElement("p", {}, ...routeButtons),
    items && createElement("p", {}, `Objects: ${items}`),
    exits.length ? createElement("dl", { ariaLabel: "Exits" }, ...exits) : createElement("p", {}, "No exit is known."),
    ...room.paragraphs.map((text) => createElement("p", { className: "description" }, text)),
    createElement("details", {}, createElement("summary", {}, "Source rows"), createElement("pre", {}, room.report)),
  ].filter(Boolean);
}

function showLinkedRoom() {
  const number = parseRoomNumber(location.hash);
  if (Number.isNaN(number)) return;
  report.replaceChildren(...(rooms[number] ? createRoomDetails(number) : [explainUndrawnRoom(number)]));
  markRooms("selected", [number]);
  const shape = shapes.get(number) ?? listSourceRooms(number).map((source) => shapes.get(source)).find(Boolean);
  // A row of a maze's table is wider than a phone, so show its name.
  const isWide = shape?.getBBox().width * READABLE_SCALE > 0.9 * view.clientWidth;
  if (shape) viewport.showElements([isWide ? shape.querySelector("text") : shape], Math.max(viewport.scale, READABLE_SCALE));
  focusSection(report);
}

/** Does not assign `location.hash`, since the browser would then scroll to the shape and move the focus. */
function selectRoom(number) {
  if (number !== parseRoomNumber(location.hash)) history.pushState(null, "", `#room-${number}`);
  results.hidden = true;
  showLinkedRoom();
  const emptySelects = [routeStart, routeGoal].filter((select) => !select.value);
  const isEndpoint = [routeStart, routeGoal].some((select) => select.value === String(number));
  if (emptySelects.length === 1 && !isEndpoint && rooms[number]?.isForced === false) setRouteEndpoint(emptySelects[0], number);
}

function handleClick(event) {
  if (!event.target.closest("header")) results.hidden = true;
  const link = event.target.closest("a[href^='#room-']");
  const shape = event.target.closest("#view .room");
  if (!(link || shape) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const isInMap = view.contains(event.target);
  selectRoom(link ? parseRoomNumber(link.getAttribute("href")) : Number(shape.dataset.room));
  if (isInMap && event.detail) view.focus({ preventScroll: true });
}

// Routes

function setRouteEndpoint(select, number) {
  select.value = number;
  showRoute();
  focusSection(getElement("route"));
  if (getElement("route-moves").children.length) getElement("route-summary").scrollIntoView({ block: "nearest" });
}

function showRoute() {
  const [start, goal] = [routeStart, routeGoal].map((select) => Number(select.value));
  const isComplete = routeStart.value && routeGoal.value;
  const route = isComplete && findShortestRoute(rooms, start, goal, risky.checked);
  const moves = route ? route.moves : [];
  const stops = route ? [start, ...moves.map((move) => move.to)] : [];
  let summary = `Choose the ${routeStart.value ? "last" : "first"} room, on the map or by search.`;
  if (route) summary = summarizeRoute(route);
  else if (isComplete && findShortestRoute(rooms, start, goal, true)) summary = "No sure route. Allow moves that depend on chance.";
  else if (isComplete) summary = "No route leads there by the known exits.";
  getElement("route").hidden = !routeStart.value && !routeGoal.value;
  getElement("route-summary").textContent = summary;
  const notes = listNotes(moves);
  getElement("route-moves").replaceChildren(...moves.map(({ command, to }, index) =>
    createElement("li", {}, createElement("strong", {}, command), " → ", createRoomLink(to), createNote(notes[index]))));
  markRooms("on-route", stops);
  for (const connection of view.querySelectorAll("[data-from]")) {
    const [from, to] = [connection.dataset.from, connection.dataset.to].map((room) => stops.indexOf(Number(room)));
    connection.classList.toggle("on-route", from >= 0 && to >= 0 && Math.abs(from - to) === 1);
  }
  const routeShapes = stops.map((number) => shapes.get(number)).filter(Boolean);
  if (routeShapes.length) viewport.showElements(routeShapes, READABLE_SCALE);
}

function clearRoute() {
  routeStart.value = routeGoal.value = "";
  showRoute();
  focusSection(report);
}

// Search

const normalizeText = (text) => text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();

/** Returns the rank of a room for `query`, or -1 if it does not match, and the names of its matching items. */
function matchRoom(number, query) {
  const room = rooms[number];
  const hasQuery = (text) => !/^\d+$/.test(query) && normalizeText(text).includes(query);
  const items = room.items.map(([name]) => name).filter(hasQuery);
  const rank = [
    [String(number), labels.get(number) ?? "", room.name].map(normalizeText).includes(query),
    hasQuery(room.name),
    items.length > 0,
    [room.short, ...room.paragraphs].some(hasQuery),
  ].indexOf(true);
  return { number, rank, items };
}

function searchRooms() {
  const query = normalizeText(search.value);
  const matches = (query ? Object.keys(rooms) : []).map((key) => matchRoom(Number(key), query))
    .filter(({ rank }) => rank >= 0).sort((a, b) => a.rank - b.rank);
  results.hidden = !query;
  markRooms("matched", matches.map(({ number }) => number));
  getElement("match-count").textContent = matches.length
    ? `${matches.length} room${matches.length === 1 ? "" : "s"}`
    : `No room, object or label matches “${search.value.trim()}”.`;
  getElement("matches").replaceChildren(...matches.map(({ number, items }) =>
    createElement("li", {}, createRoomLink(number, createNote(items.join(", "))))));
}

function handleSearchKey(event) {
  if (event.isComposing) return;
  const targets = [search, ...results.querySelectorAll("a")];
  const offset = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (offset) targets[targets.indexOf(event.target) + offset]?.focus();
  else if (event.key === "Enter" && event.target === search) targets[1]?.click();
  else if (event.key === "Escape") {
    search.value = "";
    searchRooms();
    view.focus();
  } else return;
  event.preventDefault();
}

// The legend

function copyLegend() {
  const legend = view.querySelector(".legend");
  const { x, y, width, height } = legend.getBBox();
  const copy = legend.cloneNode(true);
  const svg = viewport.svg.cloneNode();
  const padding = 12;
  copy.removeAttribute("transform");
  svg.setAttribute("viewBox", [x - padding, y - padding, width + 2 * padding, height + 2 * padding].join(" "));
  svg.setAttribute("width", width + 2 * padding);
  svg.setAttribute("height", height + 2 * padding);
  svg.append(copy);
  getElement("legend").append(svg);
}

for (const select of [routeStart, routeGoal]) {
  const stops = Object.keys(rooms).filter((number) => !rooms[number].isForced);
  select.append(new Option("", ""), ...stops.map((number) => new Option(formatRoom(number), number)));
}
document.addEventListener("click", handleClick);
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === search || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  search.focus();
  search.select();
});
document.querySelector("header").onkeydown = handleSearchKey;
search.oninput = search.onfocus = searchRooms;
getElement("route").onchange = showRoute;
getElement("clear-route").onclick = clearRoute;
getElement("in").onclick = () => viewport.zoomView(1.5);
getElement("out").onclick = () => viewport.zoomView(1 / 1.5);
getElement("all").onclick = () => viewport.showAll();
window.onhashchange = window.onload = showLinkedRoom;
showLinkedRoom();
copyLegend();
