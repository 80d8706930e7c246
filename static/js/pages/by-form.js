// Shows the signs as soon as a choice is made.

import { applyPause } from "../loops.js";
import { shareChoices } from "../picker.js";

const form = document.getElementById("form-choices");
let request;

form.addEventListener("change", async () => {
  shareChoices(form);
  request?.abort();
  request = new AbortController();
  try {
    const response = await fetch(location.href, { signal: request.signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const found = document.getElementById("found");
    found.innerHTML = page.getElementById("found").innerHTML;
    const first = found.querySelector(".card strong, h2:not([tabindex])");
    document.getElementById("announcement").textContent = first?.textContent ?? "";
    applyPause();
  } catch (error) {
    if (error.name !== "AbortError") location.reload();
  }
});
