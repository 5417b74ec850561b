"""Every control of every page keeps its value: past another page, a reload and Back, and for
whoever gets the link. The controls are found on the page, so a new one is tested unasked."""

import pytest

from benchmarks.browser import at_rest, go_to

from .controls import boxes_with_controls, change, controls, link, popovers, show, unfold

pytestmark = pytest.mark.without_charts

FEW = "corpus=data/few.csv&language=fo&dim=4&tab=Uploads"

# Where each round begins, and a control that it must come upon, lest it pass by finding none.
ROUNDS = {
    "sidebar": ("Compare", "compare?methods=&tab=Uploads", "Window"),
    "tune": ("Tune λ", f"?{FEW}", "Overlay smaller slices"),
    "rare_words": ("Rare words", f"rare_words?{FEW}", "Add the other two smoothings"),
    "neighbours": ("Neighbours", f"neighbours?{FEW}", "Headwords"),
    "map": ("Map", f"map?{FEW}", "Words to add and label"),
    "compare": (
        "Compare",
        "compare?corpus=toy&dim=4&sets=RG-65&methods=ppmi&tab=Uploads",
        "Methods",
    ),
    "corpus": ("Corpus", f"corpus?{FEW}&tab=Check", "Place in the text"),
}

FORMS = {"Add", "Uploads"}
"""Tabs whose fields belong to an upload, and never to a link. See test_own_files.py."""


def views(root, path=()):
    """Go to each tab, and yield the way there."""
    passed = dict(path)
    found = (c for c in controls(root) if c.kind == "view" and c.value and c.label not in passed)
    if (view := next(found, None)) is None:
        yield path
        return
    for option in view.options:
        if option not in FORMS:
            show(root, view.label, option)
            yield from views(root, (*path, (view.label, option)))


def change_the_rest(area, changed):
    """A change may bring up more controls, so the area is searched again after each."""
    while todo := [c for c in controls(area) if not (c.kind == "view" or c.name in changed)]:
        change(area, todo[0])
        changed[todo[0].name] = todo[0].label


def values(root):
    return controls(root), [controls(body) for body in popovers(root)]


@pytest.mark.parametrize("name", ROUNDS)
def test_every_control_keeps_its_value(shared, page, other_page, name):
    title, address, expected = ROUNDS[name]
    elsewhere = "Learn" if title == "Corpus" else "Corpus"
    part = "stSidebarUserContent" if name == "sidebar" else "stMain"
    root, their_root = page.get_by_test_id(part), other_page.get_by_test_id(part)
    page.goto(f"{shared.url}/{address}")
    at_rest(page, 250)
    unfold(root)

    changed, left, boxes = {}, {}, []
    for path in views(root):
        before = len(changed)
        change_the_rest(root, changed)
        if len(changed) > before:
            for body in popovers(root):
                change_the_rest(body, changed)
            left[path] = values(root)
        boxes += boxes_with_controls(root)
    assert expected in changed.values()
    shown, choices = controls(root), link(page)

    def is_as_left(after):
        at_rest(page)
        unfold(root, boxes)
        assert controls(root) == shown, after
        assert link(page).items() >= choices.items(), after

    go_to(page, elsewhere)
    go_to(page, title)
    is_as_left("another page")
    page.reload()
    is_as_left("a reload")
    go_to(page, elsewhere)
    page.go_back()
    page.locator("h1", has_text=title).wait_for()
    is_as_left("Back")

    other_page.goto(page.url)
    at_rest(other_page)
    unfold(their_root, boxes)
    assert not other_page.locator(".note", has_text="The link asks").all_inner_texts()
    assert controls(their_root) == shown
    for path, as_left in reversed(left.items()):
        for step in path:
            show(their_root, *step, boxes)
        assert values(their_root) == as_left, path
