"""From a phone's HDR colours to an ordinary screen's. The transfer functions are ITU-R BT.2100's.

FFmpeg's own tone mapping needs a library that PyAV's wheels lack, and its scaler turns faces grey.
"""

from pathlib import Path

import numpy as np

from recognition.landmarks import Floats

PQ = 16  # as FFmpeg numbers transfer characteristics
HLG = 18
PEAK_NITS = 1000
KNEE_NITS = 350  # lower is brighter, and leaves less detail in lit faces and hands
GAMMA = 2.4
STEPS = 33
BT2020_LUMA = np.array([0.2627, 0.6780, 0.0593])
BT2020_TO_BT709 = np.array(
    [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]]
)


def hlg_nits(signal: Floats) -> Floats:
    upper = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
    scene = np.where(signal <= 0.5, signal**2 / 3, upper)
    return np.asarray(PEAK_NITS * scene * (scene @ BT2020_LUMA)[:, None] ** 0.2)


def pq_nits(signal: Floats) -> Floats:
    power = signal ** (1 / 78.84375)
    ratio = np.maximum(power - 0.8359375, 0) / (18.8515625 - 18.6875 * power)
    return np.asarray(10_000 * ratio ** (1 / 0.1593017578125))


HDR_TRANSFERS = {HLG: hlg_nits, PQ: pq_nits}


def tone_mapped(signal: Floats, transfer: int) -> Floats:
    """Reinhard's curve, on the brightest channel so that hues stay: (colours, 3)."""
    light = np.maximum(HDR_TRANSFERS[transfer](signal) @ BT2020_TO_BT709.T, 0) / KNEE_NITS
    brightest = light.max(axis=1, keepdims=True)
    gain = (1 + brightest / (PEAK_NITS / KNEE_NITS) ** 2) / (1 + brightest)
    shown = light * gain
    return np.asarray((shown / np.maximum(shown.max(axis=1, keepdims=True), 1)) ** (1 / GAMMA))


def write_lookup_table(path: Path, transfer: int) -> Path:
    """For FFmpeg's `lut3d` filter. In a .cube file, red changes fastest."""
    steps = np.linspace(0, 1, STEPS, dtype=np.float32)
    blue, green, red = np.meshgrid(steps, steps, steps, indexing="ij")
    colours = np.stack([red, green, blue], axis=-1).reshape(-1, 3)
    np.savetxt(path, tone_mapped(colours, transfer), "%.4f", header=f"LUT_3D_SIZE {STEPS}", comments="")
    return path
