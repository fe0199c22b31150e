export const getElement = (id) => document.getElementById(id);

export const createElement = (tag, textContent = "", properties = {}) =>
  Object.assign(document.createElement(tag), { textContent, ...properties });

export function downloadText(fileName, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  createElement("a", "", { href, download: fileName }).click();
  URL.revokeObjectURL(href);
}
