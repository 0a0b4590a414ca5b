// The server writes and reads times in UTC; people see and type them in their own zone.

const inputs = document.querySelectorAll("input[type=datetime-local]");
const asServed = new Map();

for (const input of inputs) {
  if (!input.defaultValue) continue;
  const moment = new Date(`${input.defaultValue}Z`);
  input.value = new Date(moment - moment.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
  asServed.set(input, input.value);
}
for (const label of document.querySelectorAll("[data-zone]")) {
  label.textContent = Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll("_", " ");
}

document.addEventListener("formdata", ({ formData }) => {
  for (const input of inputs) {
    if (!input.value || !formData.has(input.name)) continue;
    // When clocks go back an hour happens twice, so an untouched time is not converted again.
    const untouched = input.value === asServed.get(input);
    formData.set(input.name, untouched ? input.defaultValue : new Date(input.value).toISOString());
  }
});
