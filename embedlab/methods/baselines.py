"""The methods that stand beside a given one: the same counts, another formula."""

from embedlab.methods.base import Method
from embedlab.methods.dirichlet import Dirichlet
from embedlab.methods.families.factorised import SvdMethod


def baseline_of(method: Method) -> Method:
    """What the method is measured against: itself without smoothing, or else plain PPMI."""
    return method.unsmoothed() or Dirichlet.like(method, smoothing=0)


def weighting_of(method: Method, smoothing: float = Dirichlet.smoothing) -> SvdMethod:
    """The PPMI that can explain a method's vectors: its own, or else the paper's at `smoothing`."""
    if isinstance(method, SvdMethod):
        return method.weighting()
    return Dirichlet.like(method, smoothing=smoothing)


def side_names(method: Method) -> tuple[str, str]:
    """What to call the baseline and the method, side by side."""
    if method.added_count is None:
        return "Plain PPMI", method.title + " (chosen)" * (method.title == "Plain PPMI")
    return "λ = 0", f"λ = {method.added_count:.3g}" + " (chosen)" * (method.added_count == 0)
