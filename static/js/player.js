// An entry's figure: pause, slow motion, frame stepping and mirroring.

import { prefersStill } from "./loops.js";

const SLOW = 0.3;

function play(player, drawing) {
  const control = (name) => player.querySelector(`[data-control=${name}]`);
  const isOn = (name) => control(name).getAttribute("aria-pressed") === "true";
  const set = (name, on) => control(name).setAttribute("aria-pressed", on);
  const seconds = Number(drawing.dataset.seconds);
  // The first and last key times are the pauses around the sign.
  const frameTimes = drawing.dataset.times
    .split(";")
    .slice(1, -1)
    .map((share) => share * seconds);
  const slider = control("frame");
  slider.max = frameTimes.length - 1;
  let time = 0;
  let lastTick = performance.now();

  function showFrame(frame) {
    set("pause", true);
    slider.value = (frame + frameTimes.length) % frameTimes.length;
    time = frameTimes[slider.valueAsNumber];
    drawing.setCurrentTime(time);
  }

  // SVG animations have no playback rate, so the clock is ours.
  function tick(now) {
    if (!isOn("pause")) {
      time = (time + (Math.max(now - lastTick, 0) / 1000) * (isOn("slow") ? SLOW : 1)) % seconds;
      drawing.setCurrentTime(time);
      slider.value = frameTimes.findLastIndex((frameTime) => frameTime <= time);
    }
    lastTick = now;
    requestAnimationFrame(tick);
  }

  for (const name of ["pause", "slow", "mirror"]) {
    control(name).addEventListener("click", () => {
      set(name, !isOn(name));
      drawing.parentElement.classList.toggle("mirrored", isOn("mirror"));
    });
  }
  control("back").addEventListener("click", () => showFrame(slider.valueAsNumber - 1));
  control("forward").addEventListener("click", () => showFrame(slider.valueAsNumber + 1));
  slider.addEventListener("input", () => showFrame(slider.valueAsNumber));
  // A slider that moves by itself would be read out without end.
  slider.addEventListener("focus", () => set("pause", true));

  drawing.pauseAnimations();
  if (prefersStill) showFrame(frameTimes.length >> 1);
  requestAnimationFrame(tick);
}

const drawing = document.querySelector(".player [data-times]");
if (drawing) play(drawing.closest(".player"), drawing);
