// The parts of a page that update themselves, which the `live` tag marks.

const PATIENCE_MS = 15_000;
const NOTICE_AFTER_MS = 2_000;
// After a swap, `elt` is the parent of the part that asked.
export const isLive = ({ detail }) =>
  (detail.requestConfig ?? detail).elt.hasAttribute("data-live");

document.addEventListener("htmx:configRequest", (event) => {
  if (isLive(event)) event.detail.timeout = PATIENCE_MS;
});

// A live part is left alone while nobody can see it, or while someone is working in it.
document.addEventListener("htmx:beforeRequest", (event) => {
  if (isLive(event) && document.hidden) event.preventDefault();
});
function isInUse(part) {
  const selection = getSelection();
  const selecting = !selection.isCollapsed && part.contains(selection.anchorNode);
  return selecting || part.querySelector(":focus-visible") !== null;
}

const held = Object.assign(document.createElement("p"), {
  className: "notice info held-back",
  textContent: "Updates wait while you are working here. Click on an empty spot to go on.",
});
let heldSince = null;
function holdBack() {
  heldSince ??= Date.now();
  if (Date.now() - heldSince > NOTICE_AFTER_MS) document.body.append(held);
}

let scrolled = [];
document.addEventListener("htmx:beforeSwap", (event) => {
  const { xhr, elt } = event.detail;
  if (!isLive(event) || xhr.status >= 500) return;
  const asked = new URL(elt.getAttribute("hx-get"), location);
  if (new URL(xhr.responseURL).pathname !== asked.pathname || [403, 404].includes(xhr.status)) {
    // The page now leads elsewhere, as it does when the session has ended.
    event.detail.shouldSwap = false;
    location.reload();
  } else if (isInUse(elt)) {
    event.detail.shouldSwap = false;
    holdBack();
  } else if (![...document.querySelectorAll("[data-live]")].some(isInUse)) {
    heldSince = null;
    held.remove();
  }
  scrolled = [...document.querySelectorAll(".table-wrap")].map((box) => box.scrollLeft);
});
document.addEventListener("htmx:afterSwap", () => {
  document.querySelectorAll(".table-wrap").forEach((box, index) => {
    if (scrolled[index]) box.scrollLeft = scrolled[index];
  });
});

// All spectators are sent the same rows, so the reader's own are marked here.
function markOwnBots() {
  for (const bot of document.getElementById("own-bots")?.value.split(" ") ?? []) {
    for (const row of document.querySelectorAll(`[data-bot="${bot}"]`)) row.classList.add("mine");
  }
}
markOwnBots();
document.addEventListener("htmx:afterSwap", markOwnBots);

const notice = Object.assign(document.createElement("p"), { className: "notice bad lost-site" });
notice.setAttribute("role", "alert");
let lastHeard = new Date();

document.addEventListener("htmx:afterRequest", (event) => {
  if (!isLive(event)) return;
  if (event.detail.successful) {
    lastHeard = new Date();
    notice.remove();
  } else if (!notice.isConnected) {
    notice.textContent =
      `The site cannot be reached. This page is as it was at ${lastHeard.toLocaleTimeString()}, ` +
      "and keeps trying.";
    held.remove();
    document.body.append(notice);
  }
});
