"""The methods that a given one is compared with or explained by. They use the same counts."""

from embedlab.methods.base import Method
from embedlab.methods.dirichlet import LAMBDA_RULE, Dirichlet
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
        baseline, chosen = "Plain PPMI", method.title
    else:
        baseline, chosen = "λ = 0", LAMBDA_RULE.spell(method.added_count)
    if chosen == baseline:
        chosen += " (chosen)"
    return baseline, chosen
