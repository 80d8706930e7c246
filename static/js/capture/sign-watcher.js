// Decides, frame by frame, when a sign begins and ends. Lengths are in shoulder widths.

export const LIMIT_MS = 5000;
export const RAISED = 0.95; // below the shoulders
const RISE = 0.3;
export const STILL_SPEED = 0.3; // a second
const LEAD_MS = 400;
const DROP_MS = 300;
const LOST_MS = 1200;
const REST_MS = 1100;
const OUTLINE = [0, 4, 8, 12, 20];
const KNUCKLE = 9;
const HANDS = ["left_hand", "right_hand"];

export function shoulderWidth({ pose }, aspect) {
  return pose ? Math.hypot((pose[11][0] - pose[12][0]) * aspect, pose[11][1] - pose[12][1]) : 0;
}

// `earlier` are the frames before this one.
export function measure(frame, earlier, aspect) {
  // Over a fifth of a second at any frame rate, so that jitter is not taken for movement.
  const previous = earlier.findLast((each) => frame.t - each.t >= 150) ?? earlier[0];
  const width = shoulderWidth(frame, aspect);
  if (!width) return { heights: [Infinity, Infinity], armUp: false, speed: 0 };
  const height = (point) =>
    point ? (point[1] - (frame.pose[11][1] + frame.pose[12][1]) / 2) / width : Infinity;
  const speeds = HANDS.map((hand) => {
    if (!frame[hand]) return 0;
    if (!previous?.[hand]) return Infinity;
    const moved = OUTLINE.map((point) => {
      const [now, before] = [frame[hand][point], previous[hand][point]];
      return Math.hypot((now[0] - before[0]) * aspect, now[1] - before[1]);
    });
    return moved.reduce((sum, each) => sum + each) / OUTLINE.length / width / ((frame.t - previous.t) / 1000);
  });
  return {
    heights: HANDS.map((hand) => height(frame[hand]?.[KNUCKLE])),
    // The body's wrist proves no hand, but says that a lost one has not dropped.
    armUp: [frame.pose[15], frame.pose[16]].some((wrist) => wrist[1] < 1 && height(wrist) < RAISED - 0.2),
    speed: Math.max(...speeds),
  };
}

export class SignWatcher {
  frames = [];
  recording = null;
  // For each hand, the height that it must rise above. Unknown until the hand is down or still.
  #lines = [-Infinity, -Infinity];
  #movedAt;

  // Records from now on, whatever the hands are doing.
  start(t) {
    this.frames = [];
    this.#begin(t, true);
  }

  #begin(t, forced) {
    this.recording = { since: t, forced, upAt: t, downAt: null, upFrames: 0, moved: false };
    this.#movedAt = t;
  }

  // Returns the sign's frames when this one ends it.
  add(frame, aspect) {
    const now = measure(frame, this.frames, aspect);
    this.frames.push(frame);
    if (now.speed > STILL_SPEED || this.#movedAt === undefined) this.#movedAt = frame.t;
    if (!this.recording) this.#wait(frame.t, now);
    if (!this.recording || !this.#hasEnded(frame.t, now)) return null;

    const { forced, upFrames } = this.recording;
    const frames = this.frames;
    this.recording = null;
    this.frames = [frame];
    this.#lines = [-Infinity, -Infinity];
    this.#lowerLines(frame.t, now);
    return forced || upFrames > 1 ? frames : null;
  }

  #wait(t, now) {
    if (now.heights.some((height, side) => height < this.#lines[side])) return this.#begin(t, false);
    this.#lowerLines(t, now);
    this.frames = this.frames.filter((each) => t - each.t <= LEAD_MS);
  }

  #lowerLines(t, { heights, armUp }) {
    const allDown = heights.every((height) => height >= RAISED) && !armUp;
    if (allDown || t - this.#movedAt >= LEAD_MS) {
      this.#lines = heights.map((height) => (height < RAISED ? height - RISE : RAISED));
    }
  }

  #hasEnded(t, { heights, armUp, speed }) {
    const sign = this.recording;
    if (Math.min(...heights) < RAISED) {
      Object.assign(sign, { upAt: t, downAt: null, upFrames: sign.upFrames + 1 });
      sign.moved ||= speed > STILL_SPEED && sign.upFrames > 1;
    } else if (!armUp) {
      sign.downAt ??= t;
    }
    if (t - sign.since >= LIMIT_MS) return true;
    if (!sign.upFrames) return false;
    const dropped = sign.downAt !== null && t > sign.downAt && t - sign.upAt >= DROP_MS;
    // After a countdown, people need a moment to begin.
    const rest = sign.forced && !sign.moved ? 2 * REST_MS : REST_MS;
    return dropped || t - sign.upAt >= LOST_MS || (sign.upAt === t && t - this.#movedAt >= rest);
  }
}
