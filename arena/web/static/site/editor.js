// Puts Ace in the place of the editor page's text area, which still carries the code to the server.
import { Draft } from "./drafts.js";

const frame = document.querySelector(".editor");
const field = document.getElementById("id_code");
const status = document.getElementById("draft-status");
const discard = document.getElementById("discard");
const tryButton = document.getElementById("try");
const fromPage = (id) => JSON.parse(document.getElementById(id).textContent);
const openingCode = fromPage("opening-code") ?? "";
const draft = new Draft(frame.dataset.user, frame.dataset.draft);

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
  discard.hidden = !changed;
  editor.session.removeMarker(faultMarker);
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

editor.commands.addCommands([
  { name: "try", bindKey: { win: "Ctrl-Enter", mac: "Cmd-Enter" }, exec: () => tryButton?.click() },
  // Tab indents, so the keyboard needs another way out.
  { name: "leave", bindKey: "Esc", exec: () => field.form.querySelector(".filters input").focus() },
]);

document.addEventListener("htmx:afterSettle", () => {
  const line = Number(document.querySelector("[data-fault-line]")?.dataset.faultLine);
  if (!line) return;
  editor.session.removeMarker(faultMarker);
  const range = new ace.Range(line - 1, 0, line - 1, 1);
  faultMarker = editor.session.addMarker(range, "fault-line", "fullLine");
  editor.scrollToLine(line - 1, true);
});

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
