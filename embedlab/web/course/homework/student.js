// One student's sheet, with fields that check the answers.

import { allChosen, choose, chosen } from "../choices.js";
import { draftOf } from "../input/draft.js";
import { heading } from "../pages.js";
import { button, download } from "../view/controls.js";
import { html } from "../view/dom.js";
import { figure } from "../view/figure.js";
import { grid } from "../view/grid.js";
import { ask } from "../view/question.js";
import { escaped, linkOf, questionHtml, sheetsPage } from "./printed.js";
import {
  exercises,
  firstLastQuestion,
  fits,
  INSTRUCTIONS,
  MOST_STUDENTS,
  sheetOf,
  USUAL_NAMES,
} from "./sheet.js";

export function sheetPage() {
  const [words, contexts] = ["learn_sheet_word", "learn_sheet_context"].map(allChosen);
  const names = {
    words: words.length ? words : USUAL_NAMES.words,
    contexts: contexts.length ? contexts : USUAL_NAMES.contexts,
  };
  // The first sheets were linked as learn_seed, and keep their own ninth question.
  const isFirstEdition =
    allChosen("learn_sheet").length === 0 && allChosen("learn_seed").length > 0;
  const number = chosen(
    isFirstEdition ? "learn_seed" : "learn_sheet",
    words.length ? "" : "1",
  ).trim();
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
  const sheet = sheetOf(String(BigInt(number)), names);
  // Anyone can download the key to these. Any other sheet was made from a secret phrase.
  const isPractice = Number(number) <= MOST_STUDENTS;
  const checked = exercises(sheet).slice(0, isFirstEdition ? 8 : 9);
  const written = isFirstEdition ? [firstLastQuestion(sheet)] : [];

  const save = () => {
    const link = isFirstEdition
      ? linkOf(sheet).replace("learn_sheet=", "learn_seed=")
      : linkOf(sheet);
    const page = sheetsPage([{ sheet, link }], () => [
      ...checked.map(questionHtml),
      ...written.map(escaped),
    ]);
    download(`worksheet-${sheet.seed}.html`, page, "text/html");
  };
  const another = () =>
    choose({ learn_sheet: (Number(number) % MOST_STUDENTS) + 1, learn_seed: null });
  const given = html(
    "div",
    { class: "reading" },
    heading(`PMI and smoothing: sheet ${sheet.seed}`),
    html("p", {}, INSTRUCTIONS),
    figure("Counts", grid({ ...draftOf(sheet.table), label: "Counts" })),
    html(
      "p",
      { class: "soft" },
      `The fields check your answers, and send them nowhere.${isPractice ? "" : " Your teacher has the working."}`,
    ),
    html(
      "div",
      { class: "controls" },
      button("This sheet, to print", save),
      isPractice && button("Another sheet", another),
    ),
  );
  const items = [
    ...checked.map((exercise, n) =>
      ask(exercise, { label: `Your answer to question ${n + 1}`, withWorking: isPractice }),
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
