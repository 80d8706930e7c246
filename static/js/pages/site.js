import { applyPause, togglePause } from "../loops.js";
import { suggestWords } from "../suggestions.js";

document.querySelectorAll("[data-suggestions]").forEach(suggestWords);
applyPause();

async function copy(button) {
  const source = document.querySelector(button.dataset.copy);
  // Selected as well, for a browser that allows no copying.
  if (source.select) source.select();
  else getSelection().selectAllChildren(source);
  await navigator.clipboard?.writeText(source.value ?? source.textContent);
  button.querySelector(".copied").hidden = !navigator.clipboard;
}

const menu = document.querySelector(".switch");
document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-pause-loops]")) togglePause();
  if (target.closest("[data-print]")) print();
  if (target.closest("[data-copy]")) copy(target.closest("[data-copy]"));
  if (menu && !menu.contains(target)) menu.open = false;
});
menu?.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  menu.open = false;
  menu.firstElementChild.focus();
});
