// Recording signs to give. The takes stay on this device until they are sent.

import { Capture } from "../capture/capture.js";
import { submit } from "../submissions.js";

const part = (id) => document.getElementById(id);
const [form, wanted] = [part("submission"), part("wanted")];
const takes = new Map();
const capture = new Capture(part("capture"), add, { records: true });

function ask(sign) {
  wanted.value = sign;
  for (const picture of document.querySelectorAll(".wanted")) picture.hidden = picture.dataset.sign !== sign;
}

function add(clip, video) {
  if (takes.size >= form.dataset.most || !wanted.value) return;
  const row = part("take").content.firstElementChild.cloneNode(true);
  row.querySelector("strong").textContent = wanted.selectedOptions[0].text;
  row.querySelector("video").src = URL.createObjectURL(video);
  takes.set(row, { sign: wanted.value, clip, video });
  part("takes").append(row);
  ask((wanted.selectedOptions[0].nextElementSibling ?? wanted.options[0]).value);
  changed();
  if (takes.size >= form.dataset.most) capture.stop();
}

// Consent is to these very takes, in this very form.
function changed() {
  const { what, consent } = form.elements;
  Object.assign(consent, { checked: false, value: what.value });
  for (const words of form.querySelectorAll("[data-for]")) words.hidden = words.dataset.for !== what.value;
  part("agreement").hidden = takes.size === 0;
}

wanted.addEventListener("change", () => ask(wanted.value));
form.addEventListener("change", ({ target }) => target.name === "what" && changed());
// Reaching for the mouse to review or to agree must not become a take.
// Not on focus: stopping moves the page, and the click that gave the focus would miss.
for (const event of ["click", "keyup", "play"]) form.addEventListener(event, () => capture.stop(), true);

part("takes").addEventListener("click", ({ target }) => {
  const row = target.closest("[data-redo], [data-delete]")?.parentElement;
  if (!row) return;
  ask(takes.get(row).sign);
  URL.revokeObjectURL(row.querySelector("video").src);
  takes.delete(row);
  row.remove();
  changed();
  if (target.closest("[data-redo]")) capture.startCamera();
  else wanted.focus();
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!(await submit(form, "recorded", [...takes.values()]))) return;
  takes.clear();
  part("request").hidden = capture.root.hidden = true;
});
addEventListener("beforeunload", (event) => takes.size && event.preventDefault());
