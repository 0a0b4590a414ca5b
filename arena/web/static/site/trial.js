// What "Try it" shows when the site gives no result to show.
import { isLive } from "./live.js";

const result = document.getElementById("result");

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
  if (!isLive(event)) reveal();
});
