// One switch for all the looping signs of a page.

export const prefersStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
let paused = prefersStill;

const inView = new WeakSet();
// A video is fetched only once it is seen, and plays only while it is.
const watcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (isIntersecting) inView.add(target);
    else inView.delete(target);
    playOrPause(target);
  }
});

function playOrPause(video) {
  if (paused || !inView.has(video)) video.pause();
  else video.play().catch(() => {});
}

export const isPaused = () => paused;

export function togglePause() {
  paused = !paused;
  applyPause();
}

export function applyPause() {
  for (const button of document.querySelectorAll("[data-pause-loops]")) {
    button.setAttribute("aria-pressed", paused);
  }
  for (const video of document.querySelectorAll("video[data-loop]")) {
    watcher.observe(video);
    playOrPause(video);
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
