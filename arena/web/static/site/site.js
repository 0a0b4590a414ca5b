// Small behaviours that any page asks for with an attribute.
import "./forms.js";
import "./live.js";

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
