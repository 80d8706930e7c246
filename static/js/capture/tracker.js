// The page's side of the hand tracker, which runs in `tracker-worker.js`.

import { Problem } from "../problem.js";

const SILENCE_MS = 60_000;
const LONGEST_SIDE = 960;

export class Tracker {
  #worker;
  #loaded;
  #queue = Promise.resolve();

  constructor(files, onProgress) {
    this.files = files;
    this.onProgress = onProgress;
  }

  load() {
    if (!this.#worker) {
      if (!window.OffscreenCanvas) return Promise.reject(new Problem("no_webgl"));
      this.#worker = new Worker(new URL("tracker-worker.js", import.meta.url));
      this.#loaded = this.#ask({ task: "load", ...this.files });
    }
    return this.#loaded;
  }

  // The landmarks in the video's current picture.
  async track(video) {
    const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
    // A canvas applies the rotation and pixel shape that phones' videos carry.
    const canvas = new OffscreenCanvas(video.videoWidth * scale, video.videoHeight * scale);
    canvas.getContext("2d").drawImage(video, 0, 0, canvas.width, canvas.height);
    const picture = canvas.transferToImageBitmap();
    return this.#ask({ task: "track", picture }, [picture]);
  }

  // Before another video, so that the last one's person is not looked for in it.
  forget() {
    return this.#ask({ task: "forget" });
  }

  #ask(message, transfer = []) {
    const answer = this.#queue.then(() => this.#send(message, transfer));
    this.#queue = answer.catch(() => {});
    return answer;
  }

  #send(message, transfer) {
    const worker = this.#worker;
    return new Promise((resolve, reject) => {
      let watchdog;
      const fail = (cause) => {
        clearTimeout(watchdog);
        worker?.terminate();
        this.#worker = undefined;
        reject(new Problem(cause === "no_webgl" ? cause : "tracker", { cause }));
      };
      const watch = () => {
        clearTimeout(watchdog);
        watchdog = setTimeout(fail, SILENCE_MS, "silence");
      };
      if (!worker) return fail("stopped");
      worker.onerror = (event) => fail(event.message);
      worker.onmessage = ({ data }) => {
        if ("error" in data) return fail(data.error);
        if ("progress" in data) {
          watch();
          return this.onProgress(data.progress);
        }
        clearTimeout(watchdog);
        resolve(data.result);
      };
      watch();
      worker.postMessage(message, transfer);
    });
  }
}
