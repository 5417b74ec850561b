"""The Rare words page's tables that need no ratings, for the library and the command line."""

from typing import Any

from embedlab.analysis.dimensions import inspecting
from embedlab.analysis.pmi_profile import profiling
from embedlab.analysis.tasks import Task
from embedlab.analysis.training import Text, training
from embedlab.methods.base import Method
from embedlab.methods.relatives import weighting_of


def diagnosing(text: Text, method: Method) -> dict[str, Task[Any]]:
    """Each result has a `to_frame`."""
    weighting = weighting_of(method)
    return {
        "bands": profiling(text, weighting),
        "dimensions": inspecting(training(text, weighting)),
    }
