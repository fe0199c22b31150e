// Requests to the server. Every failure becomes an Error whose message is for the player.
const TIMEOUT_MILLISECONDS = 15_000;

export const DIGEST = document.documentElement.dataset.digest;

// With `digest`, a server that now serves another cave refuses the request.
export async function postJson(path, request) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), TIMEOUT_MILLISECONDS);
  let response, content;
  try {
    const body = JSON.stringify({ ...request, digest: DIGEST });
    response = await fetch(path, { method: "POST", body, signal: controller.signal });
    content = await response.json();
  } catch {
    if (controller.signal.aborted) throw new Error(`The server did not answer in ${TIMEOUT_MILLISECONDS / 1000} seconds.`);
    if (!response) throw new Error(navigator.onLine ? "The server is not answering." : "You are offline.");
  } finally {
    clearTimeout(timer);
  }
  if (response.ok && (content?.state || content?.svg || content?.clue)) return content;
  if (typeof content?.error === "string") throw Object.assign(new Error(content.error), { status: response.status });
  throw new Error(`The server sent an invalid reply (HTTP ${response.status}).`);
}
