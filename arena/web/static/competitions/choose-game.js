// The other game's form is asked for with what has been typed, so that it is not lost.
const form = document.getElementById("settings");

document.getElementById("games").addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.hasAttribute("aria-current")) return;
  const button = Object.assign(document.createElement("button"), {
    name: "choose-game",
    formAction: link.href,
    formNoValidate: true,
    hidden: true,
  });
  form.append(button);
  form.requestSubmit(button);
  button.remove();
});
