"""The folder where embedlab keeps results, uploads and downloads."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """`EMBEDLAB_HOME`, or the user's data directory. It may not exist yet."""
    chosen = os.environ.get("EMBEDLAB_HOME")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("embedlab")
