// The course's pages: a step beside its reading, the contents, the glossary and the handout.

import { precision } from "./input/answers.js";
import { chosenText } from "./input/tables.js";
import { SCENES } from "./steps/index.js";
import { button, stepLink } from "./view/controls.js";
import { html } from "./view/dom.js";
import { ask } from "./view/question.js";

/** @typedef {{name: string, title: string, from?: string, section: HTMLElement}} Step A side trip starts `from` a step. */

const source = /** @type {HTMLTemplateElement} */ (document.getElementById("reading")).content;

/** @type {Step[]} */
export const STEPS = [...source.querySelectorAll("section")].map((section) => ({
  name: section.id,
  title: section.dataset.title ?? "",
  from: section.dataset.from,
  section,
}));

export const MAIN_STEPS = STEPS.filter(({ from }) => !from);

/** @param {Step} step */
export const titleOf = (step) =>
  step.from ? `Side trip: ${step.title}` : `${MAIN_STEPS.indexOf(step) + 1}. ${step.title}`;

/** @param {string} title */
export const heading = (title) => html("h1", { tabindex: -1 }, title);

/** @param {ParentNode} part */
const copyOf = (part) => [...part.children].map((child) => document.importNode(child, true));

/** @param {Step} step */
const tripsFrom = (step) => STEPS.filter(({ from }) => from === step.name);

/** @param {Step} step */
export function stepPage(step) {
  const scene = SCENES[step.name]();
  const trips = tripsFrom(step).flatMap((trip, n) => [
    n ? " · " : "Side trips: ",
    stepLink(trip.name, trip.title),
  ]);
  const reading = html("div", { class: "reading" }, heading(titleOf(step)), copyOf(step.section));

  return html(
    "div",
    { class: "step" },
    reading,
    html(
      "div",
      { class: "scene" },
      html("div", { class: "controls" }, scene.controls),
      html("div", { class: "figures" }, scene.figures),
      html(
        "p",
        { class: scene.problem ? "problem" : "finding", role: "status" },
        scene.problem ?? scene.finding,
      ),
      html("div", { class: "asked" }, scene.question && ask(scene.question)),
      html("div", { class: "notes" }, scene.notes),
      html("div", { class: "onward" }, html("p", {}, trips), onwardLink(step)),
    ),
  );
}

/** @param {Step} step */
function onwardLink(step) {
  const next = step.from
    ? STEPS.find(({ name }) => name === step.from)
    : MAIN_STEPS[MAIN_STEPS.indexOf(step) + 1];
  if (!next) return stepLink("practice", "Next: Practice", { class: "next" });
  return stepLink(next.name, `${step.from ? "Back to" : "Next:"} ${next.title}`, { class: "next" });
}

export function contentsPage() {
  const item = (/** @type {Step} */ step) => {
    const trips = tripsFrom(step).map((trip) => html("li", {}, stepLink(trip.name, titleOf(trip))));
    return html(
      "li",
      {},
      stepLink(step.name, step.title),
      trips.length > 0 && html("ul", {}, trips),
    );
  };
  const others = [
    ["practice", "Practice", "a sheet of nine questions that checks your answers"],
    ["glossary", "Glossary", "every term of the course"],
    ["handout", "Handout", "the whole course on one page, to read or to print"],
    [
      "worksheets",
      "For teachers",
      "a sheet for each student, its key, and quizzes for Moodle or Canvas",
    ],
  ];
  return html(
    "div",
    { class: "document" },
    heading("Contents"),
    copyOf(part("#about")),
    html(
      "div",
      { class: "columns" },
      html("ol", {}, MAIN_STEPS.map(item)),
      html(
        "div",
        {},
        others.map(([name, title, about]) => html("p", {}, stepLink(name, title), `: ${about}.`)),
        copyOf(part("#sources")),
      ),
    ),
  );
}

/** @param {string} selector */
const part = (selector) => /** @type {Element} */ (source.querySelector(selector));

const glossary = () => html("dl", {}, copyOf(part("dl")));

export const glossaryPage = () =>
  html("div", { class: "document" }, heading("Glossary"), glossary());

/** Every step as it stands, with the reader's table and choices. The answers come last. */
export function handoutPage() {
  const shown = STEPS.filter(({ name }) => name !== "report").map((step) => ({
    step,
    scene: SCENES[step.name](),
  }));
  const sections = shown.map(({ step, scene: { figures, finding, problem, question } }) =>
    html(
      "section",
      {},
      html("h2", {}, titleOf(step)),
      copyOf(step.section),
      step.name === "counts" && html("p", { class: "soft" }, `The text: ${chosenText()}`),
      html("div", { class: "figures" }, figures),
      html("p", { class: "finding" }, problem ?? finding),
      question &&
        html("p", { class: "question" }, `Question: ${question.text} ${precision(question)}`),
    ),
  );
  const answers = shown.map(
    ({ step, scene }) =>
      scene.question && html("p", {}, html("b", {}, `${titleOf(step)}. `), scene.question.working),
  );
  return html(
    "div",
    { class: "document handout" },
    heading("Rare words, PMI and smoothing"),
    button("Print the handout", () => print()),
    copyOf(part("#about")),
    sections,
    html("h2", {}, "Answers"),
    answers,
    html("h2", {}, "Glossary"),
    glossary(),
    copyOf(part("#sources")),
  );
}
