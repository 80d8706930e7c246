// Corpus examples: a video plays its sentence alone, and each gloss lights up while it is signed.

const SLOW = 0.4;
const isOn = (example, name) =>
  example.querySelector(`[data-example=${name}]`).getAttribute("aria-pressed") === "true";
const prepared = new WeakSet();

function prepare(example) {
  const video = example.querySelector("video");
  if (!video || prepared.has(video)) return;
  prepared.add(video);
  const start = Number(video.dataset.start);
  const end = () => Math.min(Number(video.dataset.end ?? Infinity), video.duration || Infinity);
  const glosses = [...example.querySelectorAll(".glosses [data-start]")];
  const button = example.querySelector("[data-example=play]");
  video.controls = false;
  // Without the end, which the browser would enforce once and so break the loop.
  video.src = `${video.src.split("#")[0]}#t=${start}`;

  function follow() {
    if (video.currentTime >= end() || video.ended) {
      if (isOn(example, "loop")) play();
      else video.pause();
    }
    const time = video.currentTime;
    for (const gloss of glosses) {
      const now = !video.paused && gloss.dataset.start <= time && time < gloss.dataset.end;
      gloss.classList.toggle("now", now);
    }
    example.classList.toggle("signing", Boolean(example.querySelector(".now.own")));
  }

  function everyFrame() {
    follow();
    if (!video.paused) requestAnimationFrame(everyFrame);
  }

  function play() {
    for (const other of document.querySelectorAll(".example video")) if (other !== video) other.pause();
    if (video.currentTime < start || video.currentTime >= end() || video.ended) video.currentTime = start;
    video.play().catch(() => {});
  }

  // A hidden tab gets no animation frames, and must stop too.
  video.addEventListener("timeupdate", follow);
  video.addEventListener("play", everyFrame);
  for (const event of ["play", "pause"]) {
    video.addEventListener(event, () => button.setAttribute("aria-pressed", !video.paused));
  }
  example.addEventListener("click", ({ target }) => {
    const control = target === video ? button : target.closest("[data-example]");
    if (control === button) return video.paused ? play() : video.pause();
    control?.setAttribute("aria-pressed", !isOn(example, control.dataset.example));
    video.defaultPlaybackRate = video.playbackRate = isOn(example, "slow") ? SLOW : 1;
  });
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-more]");
  if (!link) return;
  event.preventDefault();
  if (link.ariaBusy) return;
  link.ariaBusy = true;
  const page = await fetch(link.href).then((response) => response.text(), String);
  const more = [...new DOMParser().parseFromString(page, "text/html").querySelectorAll(".examples > li")];
  if (!more.length) return location.assign(link.href);
  link.parentElement.replaceWith(...more);
  more.forEach(prepare);
  more[0].querySelector("button, a")?.focus();
});

document.querySelectorAll(".example").forEach(prepare);
