// Puts Ace in the place of the editor page's text area, which still carries the code to the server.
import { Draft } from "./drafts.js";

const frame = document.querySelector(".editor");
const field = document.getElementById("id_code");
const status = document.getElementById("draft-status");
const discard = document.getElementById("discard");
const tryButton = document.getElementById("try");
const fromPage = (id) => JSON.parse(document.getElementById(id).textContent);
const openingCode = fromPage("opening-code") ?? "";
const { user, target, version } = frame.dataset;
const draft = new Draft(user, target, version);
const holds = document.getElementById("holds");
const opened = holds.textContent;

// Ace would otherwise inject <style> elements, which the content security policy forbids.
ace.config.set("useStrictCSP", true);
ace.config.set("basePath", frame.dataset.ace);

const editor = ace.edit(frame.appendChild(document.createElement("div")), {
  value: "sent" in frame.dataset ? field.value : (draft.read() ?? openingCode),
  mode: "ace/mode/python",
  theme: { cssClass: "ace-arena" },
  newLineMode: "unix",
  useWorker: false,
  wrap: true,
  showPrintMargin: false,
  showFoldWidgets: false,
  enableMobileMenu: false,
  textInputAriaLabel: "The code of bot.py. Escape leaves the editor.",
});
field.hidden = true;

let faultMarker = null;

function keep() {
  field.value = editor.getValue();
  const changed = field.value !== openingCode;
  const kept = draft.write(changed ? field.value : null);
  status.textContent = changed ? (kept ? "Draft saved" : "This browser cannot keep a draft") : "";
  holds.textContent = changed ? `${opened}, with your changes` : opened;
  discard.hidden = !changed;
  editor.session.removeMarker(faultMarker);
  return kept;
}
keep();
editor.on("change", keep);
if (!discard.hidden && !("sent" in frame.dataset)) status.textContent = "Your draft is restored";
field.form.addEventListener("submit", () => draft.markSent());

// An ordinary edit, so that undo brings the draft back.
discard.addEventListener("click", () => {
  editor.setValue(openingCode, -1);
  editor.focus();
});

function offer(control, text) {
  const others = document.getElementById("other-drafts");
  control.className = "button small";
  control.textContent = text;
  others.append(" ", control);
  others.hidden = false;
  return control;
}

for (const other of Draft.versions(user, target).filter((each) => each !== version)) {
  const link = offer(document.createElement("a"), `A draft from version ${other}`);
  link.href = `?${target}&version=${other}`;
}

const loose = new Draft(user, target);
if (version && loose.read() !== null) {
  const button = offer(document.createElement("button"), "An older draft, of an unknown version");
  button.type = "button";
  button.addEventListener("click", () => {
    // The two change places, so that neither is lost.
    const displaced = discard.hidden ? null : field.value;
    editor.setValue(loose.read() ?? field.value, -1);
    if (keep()) loose.write(displaced);
    if (displaced !== null) return;
    button.parentElement.hidden = button.parentElement.children.length === 1;
    button.remove();
  });
}

editor.commands.addCommands([
  { name: "try", bindKey: { win: "Ctrl-Enter", mac: "Cmd-Enter" }, exec: () => tryButton?.click() },
  // Tab indents, so the keyboard needs another way out.
  { name: "leave", bindKey: "Esc", exec: () => field.form.querySelector(".filters input").focus() },
]);

function markFault() {
  const fault = document.querySelector("[data-fault-line]");
  // A rejection counts the lines of the version, which need not be those of the draft.
  if (!fault || (fault.closest("#verdict") && !discard.hidden)) return;
  const line = Number(fault.dataset.faultLine);
  editor.session.removeMarker(faultMarker);
  const range = new ace.Range(line - 1, 0, line - 1, 1);
  faultMarker = editor.session.addMarker(range, "fault-line", "fullLine");
  editor.scrollToLine(line - 1, true);
}
editor.renderer.once("afterRender", markFault);
document.addEventListener("htmx:afterSettle", markFault);

const viewFields = fromPage("view-fields").map((name) => ({ value: name, meta: "view" }));
const viewCompleter = {
  triggerCharacters: ["."],
  getCompletions(_editor, session, { row, column }, _prefix, done) {
    done(null, /\bview\.\w*$/.test(session.getLine(row).slice(0, column)) ? viewFields : []);
  },
};
ace.config.loadModule("ace/ext/language_tools", () => {
  editor.setOptions({ enableLiveAutocompletion: [viewCompleter] });
});
