// Shows the latest calls as curl commands, each with its reply.

import { byId, copyOnClick, create } from "./dom.js";

/** @import { Call } from "./api.js" */

// A shuffle is two calls: one for the board and one for its solution.
const CALLS_SHOWN = 2;

/** @param {Call} call */
export async function showCall(call) {
  const command = create("code", "command", curlCommand(call));
  const copy = create("button", "copy", "Copy");
  const reply = create("samp", "reply", "Waiting…");
  copyOnClick(copy, command);

  const entry = create("li", "call");
  entry.append(command, copy, reply);
  const list = byId("calls", HTMLElement);
  list.append(entry);
  if (list.children.length > CALLS_SHOWN) list.firstElementChild?.remove();

  try {
    const { status, text } = await call.reply;
    reply.textContent = text.trim();
    reply.classList.toggle("failed", status !== 200);
  } catch (error) {
    const wasCancelled = error instanceof DOMException && error.name === "AbortError";
    reply.textContent = wasCancelled ? "Cancelled: the game moved on." : "No reply.";
  }
}

/** @param {Call} call */
function curlCommand({ url, body }) {
  const command = `curl ${shellQuote(url.href)}`;
  return body ? `${command} -H 'Content-Type: application/json' -d ${shellQuote(body)}` : command;
}

/**
 * Within single quotes, a POSIX shell gives a meaning to no character but the quote itself.
 * @param {string} text
 */
function shellQuote(text) {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
