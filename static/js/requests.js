import { Problem } from "./problem.js";

const PATIENCE_MS = 15_000;

// The response, or a Problem: one of the server's `explained` codes, or else "server".
export async function post(url, body, explained, patience = PATIENCE_MS) {
  try {
    const isForm = body instanceof FormData;
    const response = await fetch(url, {
      method: "POST",
      headers: isForm ? {} : { "Content-Type": "application/json" },
      body: isForm ? body : JSON.stringify(body),
      signal: AbortSignal.timeout(patience),
    });
    if (response.ok) return response;
    throw new Problem(response.status === 413 ? "too_large" : (await response.json()).code);
  } catch (cause) {
    throw explained.includes(cause.code) ? cause : new Problem("server", { cause });
  }
}

export const postClip = (url, clip) => post(url, clip, ["no_hands", "no_body", "throttled"]);
