"""The user's cache directory, which holds only what can be rebuilt."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path


def cache_path(name: str) -> Path:
    return Path(os.environ.get("TERMSMITH_CACHE") or user_cache_path("termsmith")) / name


def cached_folder(name: str, build: Callable[[Path], None]) -> Path:
    """The folder `name`, which `build` fills the first time.

    It appears whole or not at all, and of several processes that want it only one builds it.
    """
    folder = cache_path(name)
    if not folder.exists():
        folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.exists():
                draft = Path(f"{folder}.draft")
                shutil.rmtree(draft, ignore_errors=True)
                draft.mkdir(mode=0o700)
                build(draft)
                draft.rename(folder)
    return folder
