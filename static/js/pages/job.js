// Shows a job's progress, and then the page that it ends with: its preview or its report.

const FIRST_PAUSE_MS = 300;
const MAX_PAUSE_MS = 2000;

for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 1.2, MAX_PAUSE_MS)) {
  await new Promise((resolve) => setTimeout(resolve, pause));
  // The server may be restarting, and the job outlives that.
  const response = await fetch(location.href).catch(() => null);
  if (!response || response.status >= 500) continue;
  const fresh = new DOMParser().parseFromString(await response.text().catch(String), "text/html");
  if (!fresh.querySelector("#job:not([data-over])")) break;
  document.getElementById("job").replaceWith(fresh.getElementById("job"));
  const [state, now] = [document, fresh].map((each) => each.getElementById("state"));
  if (state.textContent !== now.textContent) state.textContent = now.textContent;
}
location.reload();
