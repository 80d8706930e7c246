"""From landmarks to ranked signs. No Django, and no PyTorch outside `training`."""

import os

# ONNX Runtime reports its use to Microsoft unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
