"""The SVD methods that stand beside a given method: the same counts, another formula."""

from dataclasses import replace
from typing import Any, TypeVar

from embedlab.methods.base import Method
from embedlab.methods.dirichlet import Dirichlet
from embedlab.methods.factorised import SvdMethod

SomeSvd = TypeVar("SomeSvd", bound=SvdMethod)


def like(method: Method, kind: type[SomeSvd], **own: Any) -> SomeSvd:
    """A method of another kind, with the settings that the two have in common."""
    shared = SvdMethod.rules() if isinstance(method, SvdMethod) else Method.rules()
    return kind(**{name: getattr(method, name) for name in shared} | own)


def unsmoothed(method: Method) -> Dirichlet:
    """What the method is measured against: itself with λ = 0, or else plain PPMI."""
    if isinstance(method, Dirichlet):
        return replace(method, smoothing=0)
    return like(method, Dirichlet, smoothing=0)


def weighting_of(method: Method, smoothing: float = Dirichlet.smoothing) -> SvdMethod:
    """The PPMI that can explain a method's vectors: its own, or else the paper's at `smoothing`."""
    if isinstance(method, Dirichlet):
        return like(method, Dirichlet, smoothing=method.smoothing)
    return method if isinstance(method, SvdMethod) else like(method, Dirichlet, smoothing=smoothing)
