// Two ways to tell signs apart while someone signs several in a row.

import { measure, RAISED, STILL_SPEED } from "./sign-watcher.js";

const LEAD_MS = 400;
const CANCEL_MS = 350;
const ASK_EVERY_MS = 90;
const BUSY_ASK_MS = 3000;
const MAX_MS = 30_000;

// The server finds the boundaries. It is asked only when the hands pause, since only then can a sign be over.
export class FreeWatcher {
  frames = [];
  #askedAt = -Infinity;
  #asking = false;
  #movedAt = -Infinity;
  #settled = -Infinity;
  #shownUntil = -Infinity;
  #isOpen = false;

  // `transcribe` takes frames, and gives the server's answer or nothing.
  constructor(transcribe, onSegment) {
    Object.assign(this, { transcribe, onSegment });
  }

  add(frame, aspect) {
    const { heights, speed } = measure(frame, this.frames, aspect);
    this.frames.push(frame);
    const isMoving = Math.min(...heights) < RAISED + 0.15 && speed > STILL_SPEED;
    if (isMoving) this.#movedAt = frame.t;
    const isSigning = isMoving && Math.min(...heights) < RAISED && speed > 2 * STILL_SPEED;
    const isPending = this.#isOpen || this.#movedAt > this.#settled;
    const from = Math.max(isPending ? -Infinity : frame.t - LEAD_MS, frame.t - MAX_MS);
    this.frames = this.frames.filter((each) => each.t >= from);
    if (isPending && !this.#asking && frame.t - this.#askedAt >= (isSigning ? BUSY_ASK_MS : ASK_EVERY_MS))
      this.#ask(frame.t);
    return null;
  }

  async #ask(t) {
    [this.#asking, this.#askedAt] = [true, t];
    const answer = await this.transcribe([...this.frames]);
    this.#asking = false;
    if (!answer) {
      this.#askedAt += BUSY_ASK_MS;
      return;
    }
    for (const segment of answer.segments.filter(({ start }) => start > this.#shownUntil)) {
      this.#shownUntil = segment.end;
      this.onSegment(segment);
    }
    this.#settled = answer.settled + 1;
    this.#isOpen = this.#settled < t;
    this.frames = this.frames.filter((each) => each.t > answer.settled - LEAD_MS);
  }
}

// A bar fills while the hands are up, and what was signed under it is one word.
export class PacedWatcher {
  frames = [];
  recording = null;
  #upAt;

  constructor(limit) {
    this.limit = limit;
  }

  add(frame, aspect) {
    const { heights, armUp, speed } = measure(frame, this.frames, aspect);
    const isUp = Math.min(...heights) < RAISED;
    if (isUp || (armUp && this.recording)) this.#upAt = frame.t;
    // Hands that only stay where the last word left them begin no new one.
    if (!this.recording && isUp && speed > STILL_SPEED)
      this.recording = { since: frame.t, limit: this.limit, fills: true };
    if (frame.t - this.#upAt > CANCEL_MS) this.recording = null;
    this.frames = [...this.frames.filter((each) => this.recording || frame.t - each.t <= LEAD_MS / 2), frame];
    if (!this.recording || frame.t - this.recording.since < this.limit) return null;
    const frames = this.frames;
    [this.frames, this.recording] = [[frame], null];
    return frames;
  }
}
