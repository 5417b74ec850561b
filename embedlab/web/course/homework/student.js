// A sheet with fields that check the answers: a student's own, or one for practice.

import { allChosen, choose, chosen, option } from "../choices.js";
import { draftOf } from "../input/draft.js";
import { heading } from "../pages.js";
import { button, download } from "../view/controls.js";
import { html } from "../view/dom.js";
import { figure } from "../view/figure.js";
import { grid } from "../view/grid.js";
import { ask } from "../view/question.js";
import { range } from "../wording.js";
import { escaped, linkOf, questionHtml, sheetsPage } from "./printed.js";
import {
  exercises,
  fits,
  INSTRUCTIONS,
  MOST_STUDENTS,
  sheetOf,
  USUAL_NAMES,
  writtenQuestion,
} from "./sheet.js";

export function practicePage() {
  const number = option("learn_practice", range(MOST_STUDENTS, 1), 1);
  const another = () => choose({ learn_practice: (number % MOST_STUDENTS) + 1 });
  return answerable(sheetOf(String(number)), false, button("Another sheet", another));
}

/** The sheet that a teacher's link names. */
export function sheetPage() {
  const [words, contexts] = ["learn_sheet_word", "learn_sheet_context"].map(allChosen);
  const names = {
    words: words.length ? words : USUAL_NAMES.words,
    contexts: contexts.length ? contexts : USUAL_NAMES.contexts,
  };
  // The first sheets were linked as learn_seed, and keep their own ninth question.
  const isFirstEdition = !chosen("learn_sheet");
  const number = chosen(isFirstEdition ? "learn_seed" : "learn_sheet").trim();
  // A damaged link gets no sheet at all, since any other would be marked by the wrong key.
  if (!/^[0-9]{1,18}$/.test(number) || !fits(names)) {
    const problem = "This link names no worksheet. Copy all of it, or ask your teacher for it.";
    return html(
      "div",
      { class: "document" },
      heading("Worksheet"),
      html("p", { class: "problem" }, problem),
    );
  }
  return answerable(sheetOf(String(BigInt(number)), names), isFirstEdition, null);
}

/** @param {import("./sheet.js").Sheet} sheet @param {boolean} isFirstEdition
 * @param {Element | null} extraButton */
function answerable(sheet, isFirstEdition, extraButton) {
  // Anyone can download the key to these. Any other sheet was made from a secret phrase.
  const withWorking = Number(sheet.seed) <= MOST_STUDENTS;
  const checked = exercises(sheet).slice(0, isFirstEdition ? 8 : 9);
  const written = isFirstEdition ? [writtenQuestion(sheet)] : [];

  const save = () => {
    const link = linkOf(sheet, isFirstEdition ? "learn_seed" : "learn_sheet");
    const questions = [...checked.map(questionHtml), ...written.map(escaped)];
    download(
      `worksheet-${sheet.seed}.html`,
      sheetsPage([{ sheet, link }], () => questions),
      "text/html",
    );
  };
  const given = html(
    "div",
    { class: "reading" },
    heading(`PMI and smoothing: sheet ${sheet.seed}`),
    html("p", {}, INSTRUCTIONS),
    figure("Counts", grid({ ...draftOf(sheet.table), label: "Counts" })),
    html(
      "p",
      { class: "soft" },
      "The fields check your answers, and send them nowhere.",
      !withWorking && " Your teacher has the working.",
    ),
    html("div", { class: "controls" }, button("This sheet, to print", save), extraButton),
  );
  const items = [
    ...checked.map((exercise, n) =>
      ask(exercise, { label: `Your answer to question ${n + 1}`, withWorking }),
    ),
    ...written.map((text) => html("p", { class: "question" }, text)),
  ];
  return html(
    "div",
    { class: "step sheet" },
    given,
    html(
      "ol",
      {},
      items.map((item) => html("li", {}, item)),
    ),
  );
}
