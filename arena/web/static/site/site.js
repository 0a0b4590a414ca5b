// Small behaviours that any page asks for with an attribute.

const absolute = new Intl.DateTimeFormat(undefined, {
  year: "numeric",
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
});

function enhance() {
  for (const time of document.querySelectorAll("time[data-local]")) {
    const text = absolute.format(new Date(time.dateTime));
    if (time.dataset.local === "title") time.title = text;
    else time.textContent = text;
    delete time.dataset.local;
  }
  // What scrolls must be reachable by keyboard.
  for (const box of document.querySelectorAll("pre, .table-wrap")) {
    if (box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight) box.tabIndex = 0;
  }
}
enhance();
document.addEventListener("htmx:afterSettle", enhance);
document.addEventListener("toggle", enhance, true);
addEventListener("resize", enhance);

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("change", (event) => {
  if (event.target.matches("form[data-autosubmit] select")) event.target.form.requestSubmit();
});

document.addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.contains(event.target)) menu.open = false;
  }
  const button = event.target.closest("[data-copy]");
  if (button) copy(document.getElementById(button.dataset.copy), button);
});

async function copy(source, button) {
  getSelection().selectAllChildren(source);
  // The clipboard API needs HTTPS, which a classroom network rarely has.
  if (navigator.clipboard) await navigator.clipboard.writeText(source.textContent);
  else document.execCommand("copy");
  button.textContent = "Copied";
}

// A live part is left alone while nobody can see it, or while someone is working in it.
document.addEventListener("htmx:beforeRequest", (event) => {
  const part = event.detail.elt;
  if (!part.hasAttribute("data-live")) return;
  const selection = getSelection();
  const selecting = !selection.isCollapsed && part.contains(selection.anchorNode);
  if (document.hidden || selecting || part.querySelector(":focus-visible")) event.preventDefault();
});

let scrolled = [];
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const moved = new URL(detail.xhr.responseURL).pathname !== location.pathname;
  if (moved && detail.elt.hasAttribute("data-live")) {
    // The page now leads elsewhere, as it does when the session has ended.
    detail.shouldSwap = false;
    location.reload();
  }
  scrolled = [...document.querySelectorAll(".table-wrap")].map((box) => box.scrollLeft);
});
document.addEventListener("htmx:afterSwap", () => {
  document.querySelectorAll(".table-wrap").forEach((box, index) => {
    if (scrolled[index]) box.scrollLeft = scrolled[index];
  });
});
