import { Problem } from "../problem.js";

const PROBLEMS = {
  NotAllowedError: "denied",
  SecurityError: "denied",
  NotFoundError: "no_camera",
  NotSupportedError: "no_camera",
  OverconstrainedError: "no_camera",
};

export async function openCamera() {
  if (!isSecureContext) throw new Problem("insecure");
  if (!navigator.mediaDevices) throw new Problem("no_camera");
  try {
    const video = { facingMode: "user", width: { ideal: 640 }, height: { ideal: 480 } };
    return await navigator.mediaDevices.getUserMedia({ video, audio: false });
  } catch (cause) {
    throw new Problem(PROBLEMS[cause.name] ?? "camera_busy", { cause });
  }
}

export function closeCamera(stream) {
  for (const track of stream?.getTracks() ?? []) track.stop();
}
