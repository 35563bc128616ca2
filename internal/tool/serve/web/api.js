// Talks to the server.

/** @import { Problem, Status } from "./types.js" */

/** The server's reason for not doing what was asked. */
class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.message);
    this.problem = problem;
  }
}

/**
 * @param {unknown} error what a request threw
 * @returns {Problem}
 */
export function problemOf(error) {
  if (error instanceof Refusal) return error.problem;
  const place = { code: "", file: "", line: 0, column: 0, name: "", excerpt: "" };
  return { ...place, severity: "error", message: "the workbench does not answer", hint: "Is luck serve still running?" };
}

/**
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} [signal] cancels the work on the server too
 */
export async function post(route, body, signal) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`/api/${route}`, { method: "POST", headers, body: JSON.stringify(body), signal });
  if (!response.ok) throw new Refusal((await response.json()).refused);
  return response;
}

/**
 * Hands over each line of a reply as it arrives.
 * @template T
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} signal
 * @param {(message: T) => void} take
 */
export async function stream(route, body, signal, take) {
  const reader = (await post(route, body, signal)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    signal.throwIfAborted();
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const message of lines.map((line) => JSON.parse(line))) {
      if (message.refused) throw new Refusal(message.refused);
      take(message);
    }
  }
}

/**
 * Follows the pack. A hidden page lets go, since a browser allows all its tabs
 * only six connections to one server, and catches up when it is shown.
 * @param {(status: Status) => void} take
 * @param {() => void} lost
 */
export function followPack(take, lost) {
  const connect = () => {
    const source = new EventSource("/api/status");
    source.addEventListener("message", (event) => take(JSON.parse(event.data)));
    source.addEventListener("error", lost);
    return source;
  };
  let source = connect();
  document.addEventListener("visibilitychange", () => {
    source.close();
    if (!document.hidden) source = connect();
  });
}
