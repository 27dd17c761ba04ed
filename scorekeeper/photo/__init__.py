"""Reads playing cards from a photograph. `reading.read_photo` is the way in, and docs/photos.md explains it.

The modules here need the extra `scorekeeper[photo]`, so a plain install must not import them.
"""

import os

# onnxruntime uploads events to Microsoft, with a lasting id for the computer, unless this is set as it loads.
# Its own `disable_telemetry_events()` comes too late. So import onnxruntime nowhere but in this package.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
