// Search by signing: clips go to the server, and its cards come into the page.

import { Capture } from "./capture.js";
import { applyPause, prefersStill } from "./loops.js";
import { Problem } from "./problem.js";

const PATIENCE_MS = 15_000;
const EXPLAINED = ["no_hands", "no_body", "throttled"];
const results = document.getElementById("results");
const capture = new Capture(document.getElementById("capture"), search);

async function cardsFor(clip) {
  try {
    const response = await fetch(results.dataset.url, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(clip),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    if (response.ok) return await response.text();
    throw new Problem((await response.json()).code);
  } catch (cause) {
    throw EXPLAINED.includes(cause.code) ? cause : new Problem("server", { cause });
  }
}

async function search(clip) {
  const cards = await cardsFor(clip);
  show(cards);
  // Kept with this page's place in the history, so that Back from an entry finds them.
  history.replaceState({ cards, url: results.dataset.url }, "");
  document.getElementById("announcement").textContent = results.querySelector("[data-summary]").textContent;
  const belowCamera = results.getBoundingClientRect().top >= capture.root.getBoundingClientRect().bottom;
  if (belowCamera) scrollTo(results);
}

function show(cards) {
  const hadFocus = results.contains(document.activeElement);
  results.innerHTML = cards;
  results.hidden = false;
  applyPause();
  if (hadFocus) results.querySelector("h2")?.focus({ preventScroll: true });
}

function scrollTo(part) {
  part.scrollIntoView({ behavior: prefersStill ? "auto" : "smooth" });
}

results.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-sign-again]")) return;
  results.hidden = true;
  results.replaceChildren();
  history.replaceState(null, "");
  capture.startCamera();
  document.getElementById("stop-camera").focus({ preventScroll: true });
  scrollTo(capture.root);
});

if (history.state?.url === results.dataset.url) show(history.state.cards);
