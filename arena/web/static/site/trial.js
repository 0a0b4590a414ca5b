// What "Try it" shows when the site gives no result to show, and what a reload brings back.
import { isLive } from "./live.js";

const result = document.getElementById("result");
const form = document.getElementById("bot-form");
const remember = (news) => history.replaceState({ ...history.state, ...news }, "");

function complain(text) {
  const notice = document.createElement("p");
  notice.className = "notice bad";
  notice.textContent = text;
  result.replaceChildren(notice);
}

const SIGNED_OUT = "You have been signed out. Reload the page and sign in again.";

document.addEventListener("htmx:beforeSwap", (event) => {
  if (isLive(event)) return;
  const { status, responseURL } = event.detail.xhr;
  if (status === 200 && !new URL(responseURL).pathname.startsWith("/accounts/")) return;
  event.preventDefault();
  // The trial that a reload asked for again is no longer kept.
  if (status === 404 && event.detail.requestConfig.verb === "get") return;
  if (status === 200 || status === 403) complain(SIGNED_OUT);
  else if (status === 413) complain("That is larger than an upload may be.");
  else complain(`The site could not do that (error ${status}). Try again in a moment.`);
});

document.addEventListener("htmx:sendError", (event) => {
  if (!isLive(event)) complain("The site could not be reached.");
});

// On a phone, the result lies below the code.
function reveal() {
  if (result.getBoundingClientRect().top > innerHeight - 100) result.scrollIntoView();
}
if (result.querySelector("[role=alert]")) reveal();
document.addEventListener("htmx:afterSwap", (event) => {
  if (isLive(event)) return;
  reveal();
  const { requestConfig, xhr } = event.detail;
  if (requestConfig.verb !== "post") return;
  remember({ trial: result.querySelector("[data-trial]") && xhr.responseURL });
});

// A reload brings back the name, the note and the last trial, until the code is submitted.
for (const field of form.querySelectorAll("#id_name, #id_note")) {
  field.value = history.state?.[field.id] ?? field.value;
  field.addEventListener("input", () => remember({ [field.id]: field.value }));
}
form.addEventListener("submit", () => history.replaceState(null, ""));
addEventListener("load", () => {
  if (history.state?.trial) htmx.ajax("GET", history.state.trial, { target: result });
});
