// Sends the takes that someone has agreed to give, and shows their private link.

import { post } from "./requests.js";

const PATIENCE_MS = 300_000;

export async function submit(form, kind, takes) {
  const body = new FormData(form);
  body.set("kind", kind);
  takes.forEach(({ sign, clip, video }, number) => {
    body.set(`sign-${number}`, sign ?? "");
    body.set(`clip-${number}`, new Blob([JSON.stringify(clip)]));
    if (video && body.get("consent") === "video") body.set(`video-${number}`, video, "take");
  });
  const fields = form.querySelector("fieldset");
  let problem;
  const [busy, focused] = [form.querySelector(".busy"), document.activeElement];
  [fields.disabled, busy.hidden] = [true, false];
  try {
    const response = await post(form.action, body, ["throttled", "too_large"], PATIENCE_MS);
    const thanks = form.querySelector(".thanks");
    thanks.querySelector("input").value = (await response.json()).link;
    [fields.hidden, thanks.hidden] = [true, false];
    thanks.focus();
  } catch (error) {
    problem = error.code;
  }
  [fields.disabled, busy.hidden] = [false, true];
  if (problem) focused.focus();
  for (const each of form.querySelectorAll("[data-problem]")) each.hidden = each.dataset.problem !== problem;
  return !problem;
}
