// The capture component: from a camera or a video file to clips. Its markup is `parts/capture.html`.

import { Problem } from "../problem.js";
import { closeCamera, openCamera } from "./camera.js";
import { drawHands } from "./hand-overlay.js";
import { Recorder } from "./recorder.js";
import { LIMIT_MS, SignWatcher, shoulderWidth } from "./sign-watcher.js";
import { Tracker } from "./tracker.js";
import { openVideo, trackVideo } from "./video-file.js";

const COUNTDOWN_MS = 3000;
const HANDLESS_MS = 15_000;
const FRAME_MS = 33;
const TOO_NEAR = 0.7; // shoulder width, in picture heights

export class Capture {
  #run = new AbortController();
  #countdownEnds = null;
  #inView = true;
  #recorder;

  // `onClip` gets each clip, and may throw a Problem. With `records`, it also gets the video.
  // `onFile` takes a chosen file instead of the tracker, and `onFrame` sees each of the camera's frames.
  // `watch` makes what decides when a sign begins and ends.
  constructor(root, onClip, options = {}) {
    const { records, onFile, onFrame, longestSeconds = 30, watch = () => new SignWatcher() } = options;
    Object.assign(this, { records, onFrame, longestSeconds, watch });
    this.root = root;
    this.onClip = onClip;
    this.video = root.querySelector("video");
    this.canvas = root.querySelector("canvas");
    this.progress = root.querySelector("progress");
    const files = JSON.parse(document.getElementById("tracker-files").textContent);
    this.tracker = new Tracker(files, (share) => {
      this.progress.value = share;
    });

    this.#part("start-camera").addEventListener("click", () => this.startCamera());
    this.#part("stop-camera").addEventListener("click", () => this.#stopAndKeepFocus());
    this.#part("countdown").addEventListener("click", () => {
      this.report(null);
      this.#countdownEnds = performance.now() + COUNTDOWN_MS;
    });
    this.#part("video-file").addEventListener("change", ({ target }) => {
      const [file] = target.files;
      target.value = "";
      if (file && onFile) onFile(file);
      else if (file) this.#start(async (signal) => this.#deliver(await this.#watchFile(file, signal), file));
    });
    this.video.addEventListener("resize", () => {
      root.style.setProperty("--shape", this.video.videoWidth / this.video.videoHeight);
    });
    // Someone who has scrolled on to the results is not signing.
    const observer = new IntersectionObserver(
      (entries) => {
        this.#inView = entries.at(-1).intersectionRatio >= 0.4;
      },
      { threshold: 0.4 },
    );
    observer.observe(this.video.parentElement);
    addEventListener("pagehide", () => this.stop());
    this.#show("off");
  }

  startCamera() {
    if (!this.video.srcObject) this.#start((signal) => this.#watchCamera(signal));
  }

  // The clip of a video on this site, with or without hands in it.
  async track(url) {
    let clip;
    await this.#start(async (signal) => {
      const response = await fetch(url, { signal });
      clip = this.clipOf(await this.#watchFile(await response.blob(), signal));
    });
    if (!clip) throw new Problem("tracker");
    return clip;
  }

  stop() {
    this.#run.abort();
    this.#recorder?.discard();
    this.#countdownEnds = null;
    closeCamera(this.video.srcObject);
    URL.revokeObjectURL(this.video.src);
    this.video.srcObject = null;
    this.video.removeAttribute("src");
    this.canvas.width = 0;
    this.root.style.removeProperty("--shape");
    this.#show("off");
  }

  #stopAndKeepFocus() {
    const focused = document.activeElement;
    this.stop();
    if (focused?.hidden) this.#part("start-camera").focus({ preventScroll: true });
  }

  async #start(watch) {
    this.stop();
    this.report(null);
    this.#run = new AbortController();
    const { signal } = this.#run;
    try {
      await watch(signal);
    } catch (error) {
      if (!signal.aborted) this.report(error);
    }
    if (!signal.aborted) this.#stopAndKeepFocus();
  }

  async #watchFile(file, signal) {
    this.#show("loading");
    await openVideo(this.video, file, this.longestSeconds);
    await this.tracker.load();
    signal.throwIfAborted();
    const frames = [];
    for await (const frame of trackVideo(this.video, this.tracker)) {
      signal.throwIfAborted();
      frames.push(frame);
      drawHands(this.canvas, this.video, frame);
      this.#show("file");
      this.progress.value = frame.t / 1000 / this.video.duration;
    }
    return frames;
  }

  async #watchCamera(signal) {
    this.#show("asking");
    this.#part("stop-camera").focus({ preventScroll: true });
    const stream = await openCamera();
    if (signal.aborted) return closeCamera(stream);
    this.video.srcObject = stream;
    this.#show("loading");
    await Promise.all([this.video.play(), this.tracker.load()]);

    this.#recorder = this.records ? new Recorder(stream) : undefined;
    let watcher = this.watch();
    let handSeenAt = performance.now();
    while (!signal.aborted) {
      if (!stream.active) throw new Problem("camera_busy");
      const t = performance.now();
      const paced = new Promise((resolve) => setTimeout(resolve, FRAME_MS));
      const wanted = watcher.recording || this.#countdownEnds || this.#inView;
      if (wanted && !document.hidden && !document.querySelector("dialog[open]") && this.video.videoWidth) {
        const frame = { t: Math.round(t), ...(await this.tracker.track(this.video)) };
        signal.throwIfAborted();
        if (frame.left_hand || frame.right_hand) handSeenAt = Infinity;
        if (t - handSeenAt > HANDLESS_MS) {
          this.report(new Problem("no_hands"));
          handSeenAt = Infinity;
        }
        await this.#follow(watcher, frame, signal);
      } else {
        watcher = this.watch();
      }
      await paced;
    }
  }

  async #follow(watcher, frame, signal) {
    drawHands(this.canvas, this.video, frame);
    this.onFrame?.(frame);
    if (this.#countdownEnds) {
      const left = this.#countdownEnds - performance.now();
      this.root.querySelector(".countdown").textContent = Math.ceil(left / 1000);
      this.#recorder?.wait(frame.t);
      if (left > 0) return this.#show("countdown");
      this.#countdownEnds = null;
      watcher.start(frame.t);
    }
    const aspect = this.video.videoWidth / this.video.videoHeight;
    const sign = watcher.add(frame, aspect);
    if (sign) {
      this.#show("sending");
      await this.#deliver(sign, await this.#recorder?.finish()).catch((error) => this.report(error));
      signal.throwIfAborted();
    }
    if (watcher.recording) {
      const { since, limit = LIMIT_MS, fills } = watcher.recording;
      const left = Math.max(limit - (frame.t - since), 0);
      this.progress.value = fills ? 1 - left / limit : left / limit;
      this.root.querySelector(".time-left").textContent = Math.ceil(left / 1000);
      this.#show("recording");
    } else {
      this.#recorder?.wait(frame.t);
      const width = shoulderWidth(frame, aspect);
      this.#show(width && width < TOO_NEAR ? "waiting" : "framing");
    }
  }

  clipOf(frames) {
    return { width: this.video.videoWidth, height: this.video.videoHeight, frames };
  }

  async #deliver(frames, video) {
    if (!frames.some((frame) => frame.left_hand || frame.right_hand)) throw new Problem("no_hands");
    this.report(null);
    await this.onClip(this.clipOf(frames), video);
  }

  #part(id) {
    return this.root.querySelector(`#${id}`);
  }

  #show(state) {
    if (this.root.dataset.ready && this.root.dataset.state === state) return;
    Object.assign(this.root.dataset, { state, ready: true });
    if (state === "loading") this.progress.value = 0;
    for (const part of this.root.querySelectorAll("[data-when]")) {
      part.hidden = !part.dataset.when.split(" ").includes(state);
    }
  }

  report(error) {
    if (error && (error.cause || !(error instanceof Problem))) console.warn(error, error.cause);
    const code = error && (error instanceof Problem ? error.code : "tracker");
    for (const message of this.root.querySelectorAll("[data-problem]")) {
      message.hidden = message.dataset.problem !== code;
    }
  }
}
