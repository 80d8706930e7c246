// An editor adds a video, or tracks the videos that are waiting.

import { Capture } from "../capture/capture.js";

const form = document.getElementById("studio");
const part = (id) => document.getElementById(id);
const capture = new Capture(part("capture"), review, { records: true, onFile: send });
let take;

function step(name) {
  for (const each of form.querySelectorAll("[data-step]")) each.hidden = each.dataset.step !== name;
}

function review(clip, video) {
  take = { clip, video };
  capture.stop();
  URL.revokeObjectURL(part("take").src);
  part("take").src = URL.createObjectURL(video);
  step("review");
  part("keep").focus();
  part("take").play();
}

async function post(url, body) {
  const headers = { "X-CSRFToken": form.elements.csrfmiddlewaretoken.value };
  const response = await fetch(url, { method: "POST", headers, body });
  const answer = await response.json().catch(() => null);
  if (!response.ok || !answer) throw new Error(answer?.detail ?? "");
  return answer;
}

async function attempt(work) {
  try {
    await work();
  } catch (error) {
    part("cause").textContent = error.code ? "" : error.message;
    step("refused");
    // A recording that could not be sent is not lost.
    if (take) part("take").parentElement.hidden = false;
  }
}

async function track(videos) {
  let found = videos.length === 0;
  for (const { gloss, video, landmarks } of videos) {
    part("now-tracking").textContent = gloss;
    step("tracking");
    const answer = await post(landmarks, JSON.stringify(await capture.track(video)));
    found ||= answer.found;
    if (!answer.found) {
      part("handless").hidden = false;
      part("handless").querySelector("b").append(`${gloss} `);
    }
    if (part("tracked")) part("tracked").value += 1;
  }
  step(found ? "saved" : "");
}

function send(video, clip) {
  const body = new FormData(form);
  body.set("video", video);
  if (clip) body.set("clip", new Blob([JSON.stringify(clip)]));
  step("sending");
  return attempt(async () => {
    const answer = await post(location.href, body);
    take = undefined;
    await track(answer.track);
  });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (take) send(take.video, take.clip);
});
part("redo")?.addEventListener("click", () => {
  take = undefined;
  step("");
  capture.startCamera();
});
if (part("waiting")) attempt(() => track(JSON.parse(part("waiting").textContent)));
