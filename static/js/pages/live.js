// Several signs in a row: their words as they come, then a sentence on request.

import { Capture } from "../capture/capture.js";
import { FreeWatcher, PacedWatcher } from "../capture/live-watchers.js";
import { post, postClip } from "../requests.js";
import { WordChips } from "../word-chips.js";

const SENTENCE_PATIENCE_MS = 30_000;
const part = (id) => document.getElementById(id);
const { pace, vocabulary } = part("settings").elements;
const urls = part("live").dataset;
let asked;

const words = new WordChips(part("words"), () => {
  asked = undefined;
  part("result").hidden = part("nothing").hidden = true;
  part("asking").hidden = words.signs.length === 0;
});
const capture = new Capture(part("capture"), addWords, {
  longestSeconds: 60,
  watch: () => (pace.value ? new PacedWatcher(Number(pace.value)) : new FreeWatcher(transcribeLive, addWord)),
});

async function transcribe(clip, mode) {
  return (await postClip(`${urls.transcribe}&mode=${mode}&${vocabulary.value}`, clip)).json();
}

async function transcribeLive(frames) {
  try {
    const answer = await transcribe(capture.clipOf(frames), "live");
    capture.report(null);
    return answer;
  } catch (error) {
    capture.report(error);
  }
}

function addWord({ results }) {
  if (words.signs.length < urls.most) words.add(results);
}

async function addWords(clip, file) {
  const { segments } = await transcribe(clip, file ? "" : "paced");
  segments.forEach(addWord);
  part("nothing").hidden = !file || segments.length > 0;
}

// On a phone the words are under the camera, and both must be seen while signing.
part("start-camera").addEventListener("click", () => {
  if (part("words").offsetTop > capture.root.offsetTop + capture.root.offsetHeight)
    capture.root.scrollIntoView();
});

pace.addEventListener("change", () => {
  for (const hint of document.querySelectorAll("[data-pace]"))
    hint.hidden = (hint.dataset.pace === "paced") !== Boolean(pace.value);
  if (!capture.video.srcObject) return;
  capture.stop();
  capture.startCamera();
});

part("asking").addEventListener("reset", () => {
  words.clear();
  pace.focus();
});
part("asking").addEventListener("submit", async (event) => {
  event.preventDefault();
  const request = { signs: words.signs, question: event.submitter.value === "question" };
  // A hand on its way back from the button would add a word, and take the sentence away.
  capture.stop();
  asked = request;
  event.target.ariaBusy = true;
  const inOrder = [...part("words").querySelectorAll("summary")].map((each) => each.textContent).join(" ");
  const plain = { method: "words", examples: [], sentence: inOrder + (request.question ? "?" : "") };
  const answer = await post(urls.sentence, request, [], SENTENCE_PATIENCE_MS).then(
    (each) => each.json(),
    () => plain,
  );
  event.target.ariaBusy = false;
  if (asked === request) show(answer);
});

function show({ sentence, method, examples }) {
  part("sentence").textContent = part("large-text").textContent = sentence;
  for (const label of document.querySelectorAll("[data-method]"))
    label.hidden = label.dataset.method !== method;
  const links = examples.map(({ translations, glosses }) => {
    const text = Object.values(translations)[0] ?? glosses.map((each) => each.gloss).join(" ");
    const query = Object.values(translations)[0] ?? glosses.find((each) => each.sign)?.gloss;
    const link = Object.assign(document.createElement("a"), { textContent: text, target: "_blank" });
    link.href = `${urls.examples}?${new URLSearchParams({ q: query })}`;
    const item = document.createElement("li");
    item.append(link);
    return item;
  });
  part("corpus")
    .querySelector("ul")
    .replaceChildren(...links);
  part("corpus").hidden = links.length === 0;
  part("result").querySelector(".copied").hidden = true;
  part("result").hidden = false;
  part("result").scrollIntoView({ block: "nearest" });
  offerSpeech();
}

part("enlarge").addEventListener("click", () => part("large").showModal());

// Other voices send the text to their maker's servers.
function ownVoice() {
  const language = part("sentence").lang.split("-")[0];
  return window.speechSynthesis
    ?.getVoices()
    .find((voice) => voice.localService && voice.lang.split(/[-_]/)[0] === language);
}

function offerSpeech() {
  part("speak").hidden = !ownVoice();
}

window.speechSynthesis?.addEventListener("voiceschanged", offerSpeech);
part("speak").addEventListener("click", () => {
  const speech = new SpeechSynthesisUtterance(part("sentence").textContent);
  // The button shows when it speaks, for someone who cannot hear it.
  for (const event of ["start", "end", "error"]) {
    speech.addEventListener(event, () => part("speak").setAttribute("aria-pressed", event === "start"));
  }
  speech.voice = ownVoice();
  speechSynthesis.cancel();
  if (speech.voice) speechSynthesis.speak(speech);
});
