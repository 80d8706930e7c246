// Trying a sign with its ghost hands, or unaided in a quiz.

import { Capture } from "../capture/capture.js";
import { Ghost } from "../ghost.js";
import { applyPause } from "../loops.js";
import { postClip } from "../requests.js";

const part = (id) => document.getElementById(id);
const settings = part("ghost-settings")?.elements;
const ghost = settings && new Ghost(part("capture"), JSON.parse(part("ghost").textContent), settings);
const capture = new Capture(part("capture"), judge, { onFrame: (frame) => ghost?.fit(frame) });

async function judge(clip) {
  const verdict = part("verdict");
  // In a quiz, reaching for Next must not undo a right answer.
  if (!ghost && verdict.querySelector("[data-passed=true]")) return;
  verdict.innerHTML = await (await postClip(verdict.dataset.url, clip)).text();
  applyPause();
  part("announcement").textContent = verdict.querySelector("[data-summary]").textContent;
  if (verdict.offsetTop > capture.root.offsetTop + capture.root.offsetHeight)
    verdict.scrollIntoView({ block: "nearest" });
}

for (const name of settings ? ["speed", "hand"] : []) {
  settings[name].value = localStorage.getItem(name) ?? settings[name].value;
  settings[name].addEventListener("change", () => localStorage.setItem(name, settings[name].value));
}

// The next word comes without leaving the page, so that the camera stays on.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("[data-next]");
  if (!link) return;
  event.preventDefault();
  const page = await fetch(link.href).then((response) => response.text(), String);
  const next = new DOMParser().parseFromString(page, "text/html");
  if (!next.getElementById("task")) return location.assign(link.href);
  for (const id of ["task", "answer"]) part(id).replaceWith(next.getElementById(id));
  applyPause();
  part("task").querySelector("h1").focus();
});
