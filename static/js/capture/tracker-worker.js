// MediaPipe Holistic, in a worker so that the page stays smooth however slow tracking is.

// Holistic's own worker path never keeps its WebGL context and fails on the first frame.
// Its page path works, and needs only this much of a page.
self.window = self;
self.alert = () => {
  throw new Error("no_webgl");
};
self.document = {
  createElement: (tag) =>
    tag === "canvas"
      ? new OffscreenCanvas(1, 1)
      : Object.assign(new EventTarget(), {
          setAttribute(name, value) {
            this[name] = value;
          },
        }),
  body: {
    appendChild(script) {
      importScripts(script.src);
      script.dispatchEvent(new Event("load"));
    },
  },
  addEventListener() {},
};

const POSE_POINTS = 23;
let holistic;
let found;

// Holistic reports no progress, so the large files are fetched here and handed over.
async function download(folder, sizes) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let received = 0;
  const fetched = Object.keys(sizes).map(async (name) => {
    const response = await fetch(folder + name);
    if (!response.ok) throw new Error(`${name}: ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, output) {
        received += chunk.length;
        postMessage({ progress: received / total });
        output.enqueue(chunk);
      },
    });
    const body = new Response(response.body.pipeThrough(counter), { headers: response.headers });
    return [name, URL.createObjectURL(await body.blob())];
  });
  return Object.fromEntries(await Promise.all(fetched));
}

// Software WebGL is ten times slower than plain CPU inference. Holistic itself keeps iPhones and iPads
// on the CPU, but cannot tell them apart in a worker, so all of Safari goes there.
function prefersCpu() {
  const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
  if (!gl) throw new Error("no_webgl");
  const details = gl.getExtension("WEBGL_debug_renderer_info");
  const renderer = gl.getParameter(details?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  return /swiftshader|llvmpipe|softpipe|software|basic render|^apple gpu/i.test(renderer);
}

async function load({ folder, sizes }) {
  const useCpuInference = prefersCpu();
  const files = await download(folder, sizes);
  importScripts(`${folder}holistic.js`);
  holistic = new self.Holistic({ locateFile: (name) => files[name] ?? folder + name });
  // The server smooths; Holistic's own smoothing lags behind fast hands.
  holistic.setOptions({ modelComplexity: 1, smoothLandmarks: false, useCpuInference });
  holistic.onResults((results) => {
    found = results;
  });
  await holistic.initialize();
  // The first frame is slow, and should not be the user's.
  await track({ picture: await createImageBitmap(new ImageData(64, 64)) });
  Object.values(files).forEach(URL.revokeObjectURL);
}

function points(landmarks) {
  const rounded = (value) => Math.round(value * 1e4) / 1e4;
  return landmarks?.map(({ x, y, z }) => [rounded(x), rounded(y), rounded(z)]) ?? null;
}

async function track({ picture }) {
  found = {};
  await holistic.send({ image: picture });
  picture.close();
  found.image?.close?.();
  return {
    pose: points(found.poseLandmarks?.slice(0, POSE_POINTS)),
    left_hand: points(found.leftHandLandmarks),
    right_hand: points(found.rightHandLandmarks),
  };
}

const forget = () => holistic.reset();

self.onmessage = async ({ data }) => {
  try {
    postMessage({ result: await { load, track, forget }[data.task](data) });
  } catch (error) {
    postMessage({ error: error?.message ?? String(error) });
  }
};
