// One switch for all the looping signs of a page.

export const prefersStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
let paused = prefersStill;

export function togglePause() {
  paused = !paused;
  applyPause();
}

export function applyPause() {
  for (const button of document.querySelectorAll("[data-pause-loops]")) {
    button.setAttribute("aria-pressed", paused);
  }
  for (const image of document.querySelectorAll("img[data-loop]")) {
    const address = image.src.split("?")[0] + (paused ? "?still" : "");
    if (image.src !== address) image.src = address;
  }
  for (const drawing of document.querySelectorAll("[data-loop] > svg")) {
    if (paused) {
      drawing.pauseAnimations();
      drawing.setCurrentTime(drawing.dataset.seconds / 2);
    } else {
      drawing.unpauseAnimations();
    }
  }
}
