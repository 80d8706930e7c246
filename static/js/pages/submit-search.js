// After a search: which result was chosen, and the offer to give that sign.

import { submit } from "../submissions.js";

const dialog = document.getElementById("submit-search");
const form = dialog.querySelector("form");
let submission;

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

form.addEventListener("submit", (event) => {
  event.preventDefault();
  submit(form, submission.submit, [submission]);
});
