// Lines on the user's own fingers, which show that the tracker sees them.

const FINGERS = { "#ffd166": 1, "#ff8f80": 5, "#8fd6ff": 9, "#9be3a8": 13, "#d9b8ff": 17 };

export function drawHands(canvas, video, frame) {
  const scale = 480 / Math.max(video.videoHeight, 1);
  Object.assign(canvas, { width: video.videoWidth * scale, height: 480 });
  const pen = canvas.getContext("2d");
  Object.assign(pen, { lineWidth: 4, lineCap: "round", lineJoin: "round" });
  for (const hand of [frame.left_hand, frame.right_hand].filter(Boolean)) {
    for (const [colour, first] of Object.entries(FINGERS)) {
      pen.beginPath();
      for (const [x, y] of [hand[0], ...hand.slice(first, first + 4)]) {
        pen.lineTo(x * canvas.width, y * canvas.height);
      }
      pen.strokeStyle = colour;
      pen.stroke();
    }
  }
}
