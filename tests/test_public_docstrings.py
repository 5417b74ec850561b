"""`help()` is enough to use whatever can be reached from `import embedlab`."""

import inspect
import re
from functools import cached_property

import pytest

import embedlab
from embedlab.analysis.cooccurrences import Cooccurrences
from embedlab.resources import ROOT

PUBLIC = {name: getattr(embedlab, name) for name in embedlab.__all__}

MANUAL = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")
PROMISED = {*re.findall(r"\.(\w+)\(", MANUAL)}
"""The names of the methods that the manual shows, and so promises to keep."""


def result_type(function):
    kind = inspect.signature(function).return_annotation
    if isinstance(kind, str):  # `count` imports its result's class only when it is called.
        return eval(kind, function.__globals__ | {"Cooccurrences": Cooccurrences})
    return kind


def public_classes():
    """The exported classes, and those of the results."""
    classes = [item if inspect.isclass(item) else result_type(item) for item in PUBLIC.values()]
    classes += [result_type(embedlab.Vectors.neighbours), result_type(embedlab.Vectors.cite)]
    return {kind.__name__: kind for kind in classes if kind.__module__.startswith("embedlab.")}


def public_members():
    """Their methods and properties, each under the name of the class that defines it."""
    for kind in public_classes().values():
        for owner in kind.__mro__:
            if not owner.__module__.startswith("embedlab."):
                continue
            for name, member in vars(owner).items():
                is_code = inspect.isroutine(member) or isinstance(
                    member, property | cached_property
                )
                if is_code and not name.startswith("_"):
                    yield f"{owner.__name__}.{name}", (owner, name)


CLASSES, MEMBERS = public_classes(), dict(public_members())


def docstrings_of(owner, name):
    """A member's own docstring, and those of the members that it overrides."""
    members = [vars(kind)[name] for kind in owner.__mro__ if name in vars(kind)]
    docstrings = [getattr(member, "__func__", member).__doc__ for member in members]
    return [inspect.cleandoc(text) for text in docstrings if text]


def sections(docstring):
    """The text under each heading of a NumPy-style docstring."""
    _, *parts = re.split(r"^(\w[\w ]*)\n-{3,}\n", docstring, flags=re.M)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def gaps(function, docstring):
    """What the docstring of a function, or of a class that users call, fails to give."""
    found, signature = sections(docstring), inspect.signature(function)
    headings = re.findall(r"^\*{0,2}(\w[\w, ]*?)(?: :.*)?$", found.get("Parameters", ""), re.M)
    described = {name for heading in headings for name in heading.split(", ")}
    parameters = set(signature.parameters) - {"self"}
    missing = [f"the parameter {name}" for name in sorted(parameters - described)]
    missing += [f"no such parameter as {name}" for name in sorted(described - parameters)]
    if signature.return_annotation not in (None, "None") and "Returns" not in found:
        missing.append("Returns")
    if ">>> " not in found.get("Examples", ""):
        missing.append("Examples")
    return missing


@pytest.mark.parametrize("name", [name for name in PUBLIC if name not in CLASSES])
def test_a_function_gives_its_parameters_its_result_and_an_example(name):
    assert not gaps(PUBLIC[name], inspect.getdoc(PUBLIC[name]))


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_gives_an_example_and_any_settings(name):
    kind = CLASSES[name]
    docstring = inspect.cleandoc(kind.__doc__ or "")
    assert ">>> " in sections(docstring).get("Examples", "")
    if kind is embedlab.Store or hasattr(kind, "rules"):
        assert not gaps(kind, docstring)


@pytest.mark.parametrize("name", [name for name in CLASSES if hasattr(CLASSES[name], "rules")])
def test_the_defaults_in_a_methods_docstring_are_true(name):
    kind = CLASSES[name]
    stated = dict(re.findall(r"^(\w+) : .*, default (\S+)$", inspect.getdoc(kind), re.M))
    assert stated
    for setting, text in stated.items():
        assert eval(text) == kind.rules()[setting].default, setting


@pytest.mark.parametrize("name", MEMBERS)
def test_a_member_says_what_it_is_and_a_promised_method_says_all(name):
    owner, member = MEMBERS[name]
    docstrings = docstrings_of(owner, member)
    assert docstrings
    if member in PROMISED and inspect.isfunction(vars(owner)[member]):
        # An override, such as a result's `to_frame`, need only add what is particular to it.
        assert not min((gaps(getattr(owner, member), text) for text in docstrings), key=len)
