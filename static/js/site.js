import { applyPause, togglePause } from "./loops.js";
import { suggestWords } from "./suggestions.js";

document.querySelectorAll("[data-suggestions]").forEach(suggestWords);
applyPause();

const menu = document.querySelector(".switch");
document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-pause-loops]")) togglePause();
  if (menu && !menu.contains(target)) menu.open = false;
});
menu?.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  menu.open = false;
  menu.firstElementChild.focus();
});
