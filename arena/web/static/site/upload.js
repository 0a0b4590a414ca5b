// A browser will not send a file that has changed since it was chosen: it shows its own error page.
const field = document.getElementById("id_file");
const notice = document.getElementById("file-changed");

async function ifReadable(send) {
  try {
    const reader = field.files[0].stream().getReader();
    await reader.read();
    await reader.cancel();
  } catch {
    field.value = "";
    notice.hidden = false;
    field.focus();
    return;
  }
  send();
}

field.addEventListener("change", () => (notice.hidden = true));

field.form.addEventListener("submit", (event) => {
  event.preventDefault();
  ifReadable(() => field.form.submit());
});

field.form.addEventListener("htmx:confirm", (event) => {
  if (!field.files.length) return;
  event.preventDefault();
  ifReadable(() => event.detail.issueRequest(true));
});
