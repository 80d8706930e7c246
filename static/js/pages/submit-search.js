// After a search: which result was chosen, and the offer to give that sign.

import { submit } from "../submissions.js";

const dialog = document.getElementById("submit-search");
const form = dialog.querySelector("form");
let submission;
let sending = false;

// Only a number is sent, and once for each search.
function count(card) {
  if (history.state.counted) return;
  history.replaceState({ ...history.state, counted: true }, "");
  const place = history.state.firstTen.indexOf(card?.dataset.gloss) + 1;
  navigator.sendBeacon(dialog.dataset.chosen, new URLSearchParams({ place }));
}

document.getElementById("results").addEventListener("click", ({ target }) => {
  const button = target.closest("[data-submit]");
  if (button || target.closest(".card a")) count(target.closest(".card"));
  if (!button) return;
  if (sending) return dialog.showModal();
  submission = { ...button.dataset, clip: history.state.clip };
  form.reset();
  Object.assign(form.elements["word-0"], {
    value: submission.word ?? "",
    readOnly: Boolean(submission.sign),
  });
  form.querySelector("fieldset").hidden = false;
  form.querySelector(".thanks").hidden = true;
  dialog.showModal();
});

// The answer holds the only link that takes the sign back, so the dialog stays until it has come.
dialog.addEventListener("cancel", (event) => sending && event.preventDefault());
addEventListener("beforeunload", (event) => sending && event.preventDefault());

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const close = dialog.querySelector("[method=dialog] button");
  sending = true;
  close.disabled = true;
  await submit(form, submission.submit, [submission]);
  sending = false;
  close.disabled = false;
  // Browsers let a second Escape close it anyway.
  if (!dialog.open) dialog.showModal();
});
