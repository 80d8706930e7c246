// Tracks a video file on the device, by stepping through it.

import { Problem } from "../problem.js";

const FPS = 15;
const MAX_FRAMES = 150;
const MIN_FPS = 8;
const PATIENCE_MS = 15_000;

function next(video, event) {
  const done = new AbortController();
  let timer;
  return new Promise((resolve, reject) => {
    const fail = () => reject(new Problem("bad_video"));
    timer = setTimeout(fail, PATIENCE_MS);
    video.addEventListener(event, resolve, { signal: done.signal });
    video.addEventListener("error", fail, { signal: done.signal });
  }).finally(() => {
    clearTimeout(timer);
    done.abort();
  });
}

function seek(video, seconds) {
  video.currentTime = seconds;
  return next(video, "seeked");
}

export async function openVideo(video, file, longestSeconds) {
  video.src = URL.createObjectURL(file);
  video.load();
  await next(video, "loadedmetadata");
  // A video that a browser recorded has no length until its end has been reached.
  if (video.duration === Infinity) await seek(video, 1e7);
  if (!video.videoWidth || !(video.duration > 0)) throw new Problem("bad_video");
  if (Math.floor(video.duration) > longestSeconds + 1) throw new Problem("long_video");
}

export async function* trackVideo(video, tracker) {
  const step = Math.max(1 / FPS, Math.min(video.duration / MAX_FRAMES, 1 / MIN_FPS));
  await tracker.forget();
  let sought = seek(video, step / 4);
  for (let time = step / 4; time < video.duration; time += step) {
    await sought;
    const landmarks = tracker.track(video);
    // The next picture is decoded while this one is tracked.
    sought = seek(video, Math.min(time + step, video.duration));
    sought.catch(() => {});
    yield { t: Math.round(time * 1000), ...(await landmarks) };
  }
}
