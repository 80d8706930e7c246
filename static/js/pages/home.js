// Search by signing: clips go to the server, and its cards come into the page.

import { Capture } from "../capture/capture.js";
import { applyPause, prefersStill } from "../loops.js";
import { shareChoices } from "../picker.js";
import { postClip } from "../requests.js";

const results = document.getElementById("results");
const choices = document.getElementById("form-choices");
const capture = new Capture(document.getElementById("capture"), (clip) => search(clip));
let latest;

async function search(clip, narrowing = false) {
  const asked = postClip(`${results.dataset.url}?${shareChoices(choices)}`, clip).then((each) => each.text());
  latest = asked;
  const cards = await asked;
  if (latest !== asked) return;
  show(cards);
  // Kept with this page's place in the history, so that Back from an entry finds them.
  const earlier = narrowing ? history.state : {};
  const firstTen =
    earlier.firstTen ?? [...results.querySelectorAll("[data-gloss]")].map((card) => card.dataset.gloss);
  history.replaceState({ ...earlier, cards, clip, firstTen, url: results.dataset.url }, "");
  document.getElementById("announcement").textContent = results.querySelector("[data-summary]").textContent;
  const belowCamera = results.getBoundingClientRect().top >= capture.root.getBoundingClientRect().bottom;
  if (belowCamera) scrollTo(choices);
}

function show(cards) {
  const hadFocus = results.contains(document.activeElement);
  results.innerHTML = cards;
  results.hidden = choices.hidden = false;
  applyPause();
  if (hadFocus) results.querySelector("h2")?.focus({ preventScroll: true });
}

function scrollTo(part) {
  part.scrollIntoView({ behavior: prefersStill ? "auto" : "smooth" });
}

// The same sign is searched again, among the signs of that form.
choices.addEventListener("change", () => {
  shareChoices(choices);
  if (history.state?.clip) search(history.state.clip, true).catch((error) => capture.report(error));
});

results.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-sign-again]")) return;
  results.hidden = true;
  results.replaceChildren();
  history.replaceState(null, "");
  for (const any of choices.querySelectorAll(".any input")) any.click();
  capture.startCamera();
  document.getElementById("stop-camera").focus({ preventScroll: true });
  scrollTo(capture.root);
});

if (history.state?.url === results.dataset.url) show(history.state.cards);
