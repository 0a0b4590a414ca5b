// What every form needs to survive double clicks, Back, and signing in again in another tab.

let showing;
function nameShowing() {
  showing = crypto.getRandomValues(new Uint32Array(4)).join("-");
}
nameShowing();
// Whoever comes back to a page and sends it again means it.
addEventListener("pageshow", ({ persisted }) => persisted && nameShowing());

document.addEventListener("formdata", ({ formData }) => {
  if (!formData.has("csrfmiddlewaretoken")) return;
  formData.set("page-showing", showing);
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/);
  if (token) formData.set("csrfmiddlewaretoken", token[1]);
});

// A quick site has the next page up in time for a double click's second half.
document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  const posts = button?.type === "submit" && button.form?.getAttribute("method") === "post";
  if (posts && event.detail > 1) event.preventDefault();
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("change", (event) => {
  if (event.target.matches("form[data-autosubmit] select")) event.target.form.requestSubmit();
});
// Back would bring up the choice that led away, above the rows of the one before it.
addEventListener("pageshow", () => {
  for (const filters of document.querySelectorAll("form[data-autosubmit]")) filters.reset();
});
