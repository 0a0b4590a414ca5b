// Requests to the site, and what became of them.

export const LOST = "The site does not answer. Trying again…";
// Without a limit, a request over a dead connection can hang for minutes.
const PATIENCE_MS = 20000;

// Gives the status and the body. Null means that the site is out of reach, or out of order.
export async function ask(address, options = {}) {
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    // A redirect leads to the page for signing in, which would use up another tab's messages.
    const response = await fetch(address, { ...options, signal, redirect: "manual" });
    if (response.status >= 500) return null;
    const isJson = response.headers.get("Content-Type") === "application/json";
    const body = await (isJson ? response.json() : response.text());
    return { status: response.status, redirected: response.type === "opaqueredirect", body };
  } catch {
    return null;
  }
}
