// Holds a click on a download button while the page is behind what was typed. The click goes to
// the server, which hears of the text first, and is repeated when its number comes back.

const BUTTON = "[data-testid=stDownloadButton] button";

/** A rerun may replace the button, so it is known by its key and its label. */
function nameOf(button) {
  const { classList } = button.closest("[data-testid=stElementContainer]");
  return `${[...classList].find((name) => name.startsWith("st-key-"))} ${button.textContent}`;
}

function listen() {
  const page = { typed: false, held: null };
  const hold = (event) => {
    const button = event.target.closest(BUTTON);
    const running = document.querySelector("[data-test-script-state=running]");
    if (!button || !event.isTrusted || !(page.typed || running || page.held)) return;
    event.stopPropagation();
    page.typed = false;
    page.held = { name: nameOf(button), number: Date.now() };
    page.send("click", page.held.number);
  };
  document.addEventListener("input", () => (page.typed = true), true);
  document.addEventListener("click", hold, true);
  return page;
}

export default function ({ data, setTriggerValue }) {
  const page = (globalThis.embedlabDownloads ??= listen());
  page.send = setTriggerValue;
  if (!page.held || page.held.number !== data.heard) return;
  const { name } = page.held;
  page.held = null;
  // If the new result is still being computed there is no button, and the page shows its progress.
  [...document.querySelectorAll(BUTTON)]
    .find((button) => nameOf(button) === name && !button.closest("[data-stale=true]"))
    ?.click();
}
