// Draws the page that the link names, now and after every change.

import { chosen, follow } from "./choices.js";
import { practicePage, sheetPage } from "./homework/student.js";
import { teacherPage } from "./homework/teacher.js";
import { upgrade } from "./old-links.js";
import {
  contentsPage,
  glossaryPage,
  handoutPage,
  MAIN_STEPS,
  STEPS,
  stepPage,
  titleOf,
} from "./pages.js";
import { stepLink } from "./view/controls.js";
import { html, update } from "./view/dom.js";
import { quoted } from "./wording.js";

const PAGES = new Map([
  ["contents", contentsPage],
  ["glossary", glossaryPage],
  ["handout", handoutPage],
  ["practice", practicePage],
  ["sheet", sheetPage],
  ["worksheets", teacherPage],
]);
for (const step of STEPS) PAGES.set(step.name, () => stepPage(step));

const root = document.body.appendChild(html("div"));
let shownPage = "";

/** @param {string} current */
function header(current) {
  /** @param {string} name @param {string} label */
  const link = (name, label, title = label) =>
    stepLink(name, label, {
      title,
      "aria-label": title,
      "aria-current": name === current && "page",
    });
  const skip = () => root.querySelector("h1")?.focus();
  return html(
    "header",
    {},
    html("button", { type: "button", class: "skip", onclick: skip }, "Skip to the page"),
    html("b", {}, "Rare words, PMI and smoothing"),
    html(
      "nav",
      { class: "numbers", "aria-label": "Steps" },
      MAIN_STEPS.map((step, n) => link(step.name, String(n + 1), titleOf(step))),
    ),
    html(
      "nav",
      { "aria-label": "Other pages" },
      link("contents", "Contents"),
      link("glossary", "Glossary"),
      link("practice", "Practice"),
      // Whoever came by a sheet's link is not shown the way to the keys.
      !chosen("learn_sheet") && !chosen("learn_seed") && link("worksheets", "Teachers"),
    ),
  );
}

function draw() {
  const asked = chosen("step", "counts").trim().toLowerCase();
  const name = PAGES.has(asked) ? asked : "counts";
  const refusal =
    name === asked ? "" : `The course has no step ${quoted(asked.slice(0, 20))}. Here is step 1.`;
  const page = html(
    "main",
    { "data-key": name },
    html("p", { class: "notice" }, refusal),
    PAGES.get(name)?.(),
  );
  const hadFocus = document.activeElement !== document.body;
  update(root, html("div", {}, header(name), page));

  const title = root.querySelector("h1");
  document.title = `${title?.textContent} · Rare words, PMI and smoothing`;
  const hasMoved = shownPage !== "" && name !== shownPage;
  if (hasMoved) scrollTo(0, 0);
  // Next and Undo vanish when they are pressed. The keyboard then goes on from the heading.
  if (hadFocus && document.activeElement === document.body) title?.focus({ preventScroll: true });
  shownPage = name;
}

follow(upgrade, draw);
