"""Find the controls that a page shows, whatever they are, read them and change them."""

from dataclasses import dataclass
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from benchmarks.browser import at_rest

_FIND = """(root) => {
  const all = (parent, selector) => [...parent.querySelectorAll(selector)];
  const label = (e) => e.ariaLabel ?? e.closest("[aria-label]").ariaLabel;
  const picked = (e) => e.dataset.selected === "true";
  const leadsOn = (e) => ["Step", "Part"].includes(label(e));
  const choice = (e) => ({
    options: all(e, OPTIONS).map((option) => option.innerText),
    value: all(e, OPTIONS).find(picked)?.innerText ?? "",
  });
  const kinds = {
    "[role=tablist]": (e) => ({ kind: "view", label: "tabs", ...choice(e) }),
    "[role=radiogroup]": (e) => ({ kind: leadsOn(e) ? "view" : "buttons", ...choice(e) }),
    ".stMultiSelect input": (e) => ({ kind: "several", value: e.parentElement.innerText }),
    "[role=combobox]": (e) => ({ kind: "menu", value: e.value }),
    "[type=checkbox]": (e) => ({ kind: "switch", value: String(e.checked) }),
    "[type=range]": (e) => ({ kind: "slider", value: e.ariaValueText ?? e.value }),
    "input:not([type=radio], [type=file]), textarea": (e) => ({ kind: "text", value: e.value }),
  };
  const selectors = Object.keys(kinds);
  all(document, "[data-control]").forEach((e) => delete e.dataset.control);
  return all(root, selectors.join())
    .filter((e) => !e.disabled && e.checkVisibility() && !e.closest("table, .stDataFrame"))
    .map((e) => {
      const found = kinds[selectors.find((selector) => e.matches(selector))](e);
      const key = e.closest(".stElementContainer")?.className.match(/st-key-(\\S+)-\\d+/);
      found.label ??= label(e);
      e.dataset.control = found.name = `${found.label} (${key?.[1] ?? ""})`;
      return found;
    });
}"""
_OPTIONS = "[role=tab], button[role=radio], [data-testid=stRadioOption]"

_UNFOLD = """(root, only) => [...root.querySelectorAll("details:not([open]) > summary:has(p)")]
  .filter((title) => only?.includes(title.querySelector("p").textContent) ?? true)
  .filter((title) => !/Reproduce|Download vectors|Running/.test(title.textContent))
  .map((title) => title.click()).length"""
_WAITING_FOR_CONTENT = "details[open] > [data-testid=stExpanderDetails] > :empty"
_BOXES = """(root) => [...root.querySelectorAll("details:has([data-control]) > summary p")]
  .map((title) => title.textContent)"""


@dataclass(frozen=True)
class Control:
    kind: str
    label: str
    name: str
    """Tells apart controls with the same label."""
    value: str
    options: tuple[str, ...] = ()


def link(page):
    return parse_qs(urlsplit(page.url).query, keep_blank_values=True)


def controls(area):
    found = area.evaluate(_FIND.replace("OPTIONS", repr(_OPTIONS)))
    return [Control(**each | {"options": tuple(each.get("options", ()))}) for each in found]


def popovers(area):
    """Open each in turn."""
    body = area.page.get_by_test_id("stPopoverBody")
    for button in area.get_by_test_id("stPopoverButton").all():
        button.click()
        body.locator("input, textarea").first.wait_for(state="attached")
        yield body
        button.click()
        body.wait_for(state="hidden")


def unfold(area, only=None):
    """Open these boxes, or all but those that just hand out files and code."""
    while area.evaluate(_UNFOLD, only):
        expect(area.locator(_WAITING_FOR_CONTENT)).to_have_count(0)
        at_rest(area.page)


def boxes_with_controls(area):
    controls(area)
    return area.evaluate(_BOXES)


def show(area, label, option, boxes=None):
    """Go to a tab."""
    view = next(each for each in controls(area) if each.label == label)
    if view.value != option:
        _relinking(area.page, view, lambda: _press(area, view, option))
    unfold(area, boxes)


def change(area, control):
    """Give it another value, as a user would. The link must follow."""
    page, element = area.page, _element(area, control)
    unchosen = page.locator("[role=option]:not([aria-selected=true])", has_not_text="Select all")
    if control.kind in ("menu", "several"):
        element.scroll_into_view_if_needed()
        element.click()
        page.locator("[role=option]").first.wait_for()
        if not unchosen.count():  # It has no other value.
            page.keyboard.press("Escape")
            return

    def act():
        match control.kind:
            case "buttons":
                _press(area, control, [o for o in control.options if o != control.value][-1])
            case "menu":
                unchosen.first.click()
            case "several":
                unchosen.first.click()
                page.keyboard.press("Escape")
            case "switch":
                element.press("Space")
            case "slider":
                at_end = element.evaluate("input => input.value === input.max")
                element.press("ArrowLeft" if at_end else "ArrowRight")
            case "text":
                element.fill(_text_for(control, element.get_attribute("placeholder") or ""))
                element.blur()

    _relinking(page, control, act)


def _text_for(control, placeholder):
    """Something that the field can use, as far as its looks tell."""
    if "\n" in placeholder:
        return placeholder
    return "3" if (control.value or placeholder)[:1].isdigit() else "the"


def _element(area, control):
    return area.locator(f'[data-control="{control.name}"]').first


def _press(area, control, option):
    _element(area, control).locator(_OPTIONS).nth(control.options.index(option)).click()


def _relinking(page, control, act):
    before = page.url
    try:
        act()
        page.wait_for_function("before => location.href !== before", arg=before, polling=50)
    except Exception as error:
        error.add_note(f"The link should have followed {control}.")
        raise
    at_rest(page, polling=40)  # The new link shows that the rerun has begun.
