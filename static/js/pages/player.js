// An entry's video or figure: pause, slow motion, frame stepping and mirroring.

import { prefersStill } from "../loops.js";

const SLOW = 0.3;
const VIDEO_STEP = 1 / 25;

// SVG animations have no playback rate, so the clock is ours.
function figureClock(drawing) {
  const seconds = Number(drawing.dataset.seconds);
  let time = 0;
  drawing.pauseAnimations();
  return {
    // The first and last key times are the pauses around the sign.
    frameTimes: drawing.dataset.times
      .split(";")
      .slice(1, -1)
      .map((share) => share * seconds),
    seek(to) {
      time = to;
      drawing.setCurrentTime(time);
    },
    run(speed, elapsed) {
      if (speed) this.seek((time + elapsed * speed) % seconds);
      return time;
    },
  };
}

function videoClock(video) {
  const length = Math.max(Math.floor(video.duration / VIDEO_STEP), 1);
  let current = 0;
  video.controls = false;
  return {
    frameTimes: Array.from({ length }, (_, frame) => frame * VIDEO_STEP),
    seek(to) {
      video.currentTime = to;
    },
    run(speed) {
      if (speed !== current) {
        current = speed;
        video.playbackRate = speed || 1;
        if (speed) video.play().catch(() => {});
        else video.pause();
      }
      return video.currentTime;
    },
  };
}

function play(player, clock) {
  const control = (name) => player.querySelector(`[data-control=${name}]`);
  const isOn = (name) => control(name).getAttribute("aria-pressed") === "true";
  const set = (name, on) => control(name).setAttribute("aria-pressed", on);
  const { frameTimes } = clock;
  const slider = control("frame");
  slider.max = frameTimes.length - 1;
  let lastTick = performance.now();

  function showFrame(frame) {
    set("pause", true);
    slider.value = (frame + frameTimes.length) % frameTimes.length;
    clock.seek(frameTimes[slider.valueAsNumber]);
  }

  function tick(now) {
    const speed = isOn("pause") ? 0 : isOn("slow") ? SLOW : 1;
    const time = clock.run(speed, Math.max(now - lastTick, 0) / 1000);
    if (speed) slider.value = frameTimes.findLastIndex((frameTime) => frameTime <= time);
    lastTick = now;
    requestAnimationFrame(tick);
  }

  for (const name of ["pause", "slow", "mirror"]) {
    control(name).addEventListener("click", () => {
      set(name, !isOn(name));
      player.querySelector(".picture").classList.toggle("mirrored", isOn("mirror"));
    });
  }
  control("back").addEventListener("click", () => showFrame(slider.valueAsNumber - 1));
  control("forward").addEventListener("click", () => showFrame(slider.valueAsNumber + 1));
  slider.addEventListener("input", () => showFrame(slider.valueAsNumber));
  // A slider that moves by itself would be read out without end.
  slider.addEventListener("focus", () => set("pause", true));

  if (prefersStill) showFrame(frameTimes.length >> 1);
  requestAnimationFrame(tick);
}

const player = document.querySelector(".player");
const [drawing, video] = ["[data-times]", "video"].map((kind) => player.querySelector(kind));
if (drawing) play(player, figureClock(drawing));
else if (video?.readyState) play(player, videoClock(video));
else video?.addEventListener("loadedmetadata", () => play(player, videoClock(video)), { once: true });
