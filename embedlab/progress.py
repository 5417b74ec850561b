"""How the core reports progress. A callback that raises also cancels the work."""

from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Called with the name of the current stage and the share of it that is done, from 0 to 1."""


def silent(stage: str, done: float) -> None:
    """The default callback: report nothing."""
