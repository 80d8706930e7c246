"""Made-up signs, for the tests that must run without real recordings."""

import json
import zlib

import numpy as np

from recognition.clip import Clip, write_clip

SIGNS = ["APPLE", "BOOK", "CAT", "DOG", "EAT", "FISH", "GO", "HAT", "ICE", "JUMP", "KEY", "LOVE"]
WIDTH, HEIGHT, SHOULDER_PIXELS = 640, 480, 180


def made_hand(curls, angle):
    points = [np.zeros(3)]
    for finger, curl in enumerate(curls):
        spread = [0.9, 0.25, 0, -0.2, -0.45][finger]
        point = np.array([np.sin(spread), -np.cos(spread), 0]) * (0.25 if finger else 0.09)
        for joint in range(4):
            points.append(point)
            bend = curl * (joint + 1)
            point = point + 0.075 * np.array(
                [np.sin(spread) * np.cos(bend), -np.cos(spread) * np.cos(bend), -np.sin(bend)]
            )
    cos, sin = np.cos(angle), np.sin(angle)
    return np.array(points) @ np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]])


def made_clip(gloss="APPLE", take=0, fps=30, rest=0.3):
    """A right hand rises, makes the gloss's own handshape and movement for a second, and drops."""
    rng = np.random.default_rng(zlib.crc32(gloss.encode()))
    hand = made_hand(rng.choice([0.05, 1.1], 5), rng.uniform(-0.3, 1.2))
    place, swing = rng.uniform((-0.5, -0.5), (0, 0.5)), rng.normal(0, 0.1, 2)
    seconds = np.arange(0, 1 + 2 * rest, 1 / fps)
    body = np.zeros((23, 3))
    body[:11, 1] = -0.65
    body[[2, 5, 9, 10], :2] = (0.1, -0.65), (-0.1, -0.65), (0.06, -0.44), (-0.06, -0.44)
    body[11:17, :2] = (0.5, 0), (-0.5, 0), (0.6, 0.8), (-0.6, 0.8), (0.5, 1.5), (-0.5, 1.5)
    points = np.full((len(seconds), 65, 3), np.nan)
    points[:, :23] = body
    for frame, second in enumerate(seconds - rest):
        if 0 <= second <= 1:
            points[frame, 44:] = hand + np.append(place + swing * np.sin(second * 3 * np.pi), 0)
            points[frame, 16] = points[frame, 44]
    points += np.random.default_rng(take).normal(0, 0.003, points.shape)
    points = points * SHOULDER_PIXELS / (WIDTH, HEIGHT, WIDTH) + (0.5, 0.5, 0)
    return Clip(WIDTH, HEIGHT, seconds.astype(np.float32), points.astype(np.float32))


def as_json(clip):
    return json.loads(write_clip(clip))


def write_folder(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(write_clip(content) if isinstance(content, Clip) else content)
    return folder


def search(client, clip, slug="demo"):
    return client.post(
        f"/api/v1/dictionaries/{slug}/search/", write_clip(clip), content_type="application/json"
    )


def found_glosses(response):
    return [result["gloss"] for result in response.json()["results"]]
