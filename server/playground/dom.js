// Small helpers for the page's elements.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`#${id} is not an ${type.name}`);
  return element;
}

/**
 * Text is only ever set as text, so nothing that a user types can become markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {string | number} [text]
 */
export function create(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: String(text) });
}

/**
 * Leaves unchanged text alone, so that a screen reader does not repeat it.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  const element = byId(id, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {HTMLButtonElement} button
 * @param {HTMLElement} source The element whose text the button copies.
 */
export function copyOnClick(button, source) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(source.textContent);
      button.textContent = "Copied";
    } catch {
      // Browsers keep the clipboard from pages on plain HTTP, except on localhost.
      getSelection()?.selectAllChildren(source);
      button.textContent = "Selected";
    }
    setTimeout(() => button.replaceChildren(label), 1500);
  });
}
