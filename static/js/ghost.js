// The reference's hands, laid over the learner's own picture and fitted to their shoulders.

import { isPaused } from "./loops.js";

const HOLD_SECONDS = 0.6; // at each end, to get into place
const FINGERS = [1, 5, 9, 13, 17].map((first) => [0, first, first + 1, first + 2, first + 3]);
const LINES = [...FINGERS, [5, 9, 13, 17]];

export class Ghost {
  #shoulders;
  #since = 0;
  #wasRecording = false;

  constructor(root, sign, settings) {
    Object.assign(this, { root, sign, settings, video: root.querySelector("video") });
    this.canvas = Object.assign(document.createElement("canvas"), { className: "ghost", ariaHidden: true });
    root.querySelector("canvas").after(this.canvas);
    requestAnimationFrame((now) => this.#draw(now));
  }

  fit({ pose }) {
    if (!pose) return;
    const seen = [pose[11], pose[12]].map(([x, y]) => [
      x * this.video.videoWidth,
      y * this.video.videoHeight,
    ]);
    // Eased, or the tracker's jitter would shake the hands.
    this.#shoulders = seen.map((point, side) => mix(this.#shoulders?.[side] ?? point, point, 0.4));
  }

  #draw(now) {
    requestAnimationFrame((next) => this.#draw(next));
    const recording = this.root.dataset.state === "recording";
    // It starts over when the learner does.
    if (recording && !this.#wasRecording) this.#since = now - (HOLD_SECONDS * 1000) / 2;
    this.#wasRecording = recording;
    Object.assign(this.canvas, { width: this.video.videoWidth, height: this.video.videoHeight });
    if (!this.#shoulders || !this.video.srcObject) return;

    const { fps, frames } = this.sign;
    const rate = fps * this.settings.speed.value;
    const time = ((now - this.#since) / 1000) % (frames.length / rate + 2 * HOLD_SECONDS);
    const place = isPaused()
      ? frames.length >> 1
      : Math.max(0, Math.min((time - HOLD_SECONDS) * rate, frames.length - 1));
    const [before, after] = [frames[Math.floor(place)], frames[Math.ceil(place)]];
    before.forEach((hand, side) => {
      if (hand)
        this.#drawHand(hand.map((point, each) => mix(point, after[side]?.[each] ?? point, place % 1)));
    });
  }

  #drawHand(hand) {
    const [left, right] = this.#shoulders;
    const [acrossX, acrossY] = [left[0] - right[0], left[1] - right[1]];
    const pen = this.canvas.getContext("2d");
    const flip = this.settings.hand.value === "left" ? -1 : 1;
    pen.setTransform(acrossX * flip, acrossY * flip, -acrossY, acrossX, ...mix(left, right, 0.5));
    pen.beginPath();
    for (const line of LINES) {
      pen.moveTo(...hand[line[0]]);
      for (const point of line) pen.lineTo(...hand[point]);
    }
    for (const [strokeStyle, lineWidth] of [
      ["#0b5cad", 0.085],
      ["#fff", 0.06],
    ]) {
      Object.assign(pen, { strokeStyle, lineWidth, lineCap: "round", lineJoin: "round" });
      pen.stroke();
    }
  }
}

function mix(from, to, share) {
  return from.map((value, axis) => value + (to[axis] - value) * share);
}
