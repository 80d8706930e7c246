// The video of a sign, for the pages that keep one.

const LEAD_MS = 1200;

export class Recorder {
  #recorder;
  #since = -Infinity;

  constructor(stream) {
    this.stream = stream;
  }

  // Called until the sign begins. It keeps starting over, so that the wait is not in the video.
  wait(t) {
    if (t - this.#since < LEAD_MS) return;
    this.discard();
    this.#recorder = new MediaRecorder(this.stream, { videoBitsPerSecond: 1_500_000 });
    this.#recorder.start();
    this.#since = t;
  }

  discard() {
    if (this.#recorder?.state === "recording") this.#recorder.stop();
    this.#since = -Infinity;
  }

  finish() {
    return new Promise((resolve) => {
      this.#recorder.ondataavailable = ({ data }) => {
        resolve(new File([data], data.type.includes("mp4") ? "sign.mp4" : "sign.webm", { type: data.type }));
      };
      this.discard();
    });
  }
}
