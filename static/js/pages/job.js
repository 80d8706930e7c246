// Keeps a job's page up to date until the job is over.

const PAUSE_MS = 1000;

while (!document.querySelector("#job[data-over]")) {
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  // The server may be restarting, and the job outlives that.
  const page = await fetch(location.href).then((response) => response.text(), String);
  const fresh = new DOMParser().parseFromString(page, "text/html");
  if (!fresh.getElementById("job")) continue;
  document.getElementById("job").replaceWith(fresh.getElementById("job"));
  const [state, now] = [document, fresh].map((each) => each.getElementById("state"));
  if (state.textContent !== now.textContent) state.textContent = now.textContent;
}
