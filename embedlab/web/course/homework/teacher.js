// The teacher's page: a sheet for each student, the key, and the quizzes.

import { choose, chosen, option, redraw, unshared } from "../choices.js";
import { chosenDraft, isOwn } from "../input/tables.js";
import { heading } from "../pages.js";
import { button, download, downloadCsv, menu } from "../view/controls.js";
import { html } from "../view/dom.js";
import { Problem, range } from "../wording.js";
import { classCsv, keyPage, linkOf, sheetsPage } from "./printed.js";
import { moodleXml, qtiPackage } from "./quizzes.js";
import { classSeeds, fits, MOST_STUDENTS, sheetOf, USUAL_NAMES } from "./sheet.js";

const CLASS_SIZES = range(MOST_STUDENTS, 1);
const LISTED = 3;

const classSize = () => option("learn_students", CLASS_SIZES, 30);

/** The first words and contexts of the teacher's own table, if it is sound and large enough. */
function ownNames() {
  try {
    const { words, contexts } = chosenDraft();
    const names = { words: words.slice(0, 4), contexts: contexts.slice(0, 4) };
    return isOwn() && fits(names) ? names : null;
  } catch (error) {
    if (error instanceof Problem) return null;
    throw error;
  }
}

/** Made at the click, from what the fields hold at that moment. */
function linkedSheets(students = classSize()) {
  const names = (chosen("learn_sheet_names") !== "example" && ownNames()) || USUAL_NAMES;
  const sheets = classSeeds(students, unshared.secret).map((seed) => sheetOf(seed, names));
  return sheets.map((sheet) => ({ sheet, link: linkOf(sheet) }));
}

const sheets = () => linkedSheets().map(({ sheet }) => sheet);

/** @type {[label: string, about: string, save: () => void][]} */
const DOWNLOADS = [
  [
    "Quiz for Moodle",
    "Moodle XML. Import it into the question bank, and add one random question from its category to a quiz.",
    () => download("pmi-moodle.xml", moodleXml(sheets()), "application/xml"),
  ],
  [
    "Quiz as QTI",
    "A QTI 1.2 package, laid out for Canvas. Each student gets each question on one of the tables.",
    () => download("pmi-qti.zip", qtiPackage(sheets()), "application/zip"),
  ],
  [
    "All sheets, to print",
    "A page for each student.",
    () => download("worksheets.html", sheetsPage(linkedSheets()), "text/html"),
  ],
  [
    "Key with working",
    "Every table, answer and calculation.",
    () => download("key.html", keyPage(linkedSheets()), "text/html"),
  ],
  [
    "Key as a spreadsheet",
    "A row of answers for each student.",
    () => downloadCsv("key.csv", classCsv(linkedSheets(), true)),
  ],
  [
    "Links as a spreadsheet",
    "Each student's link and no answers, for a mail merge.",
    () => downloadCsv("links.csv", classCsv(linkedSheets(), false)),
  ],
];

export function teacherPage() {
  const phrase = html("input", {
    value: unshared.secret,
    autocomplete: "off",
    spellcheck: "false",
    oninput: ({ target }) => {
      unshared.secret = target.value;
      redraw();
    },
  });
  const sizes = CLASS_SIZES.map((size) => [String(size), String(size)]);
  const sources = [
    ["yours", "From your table"],
    ["example", "The example's"],
  ];
  const controls = [
    menu("Students", sizes, String(classSize()), (size) => choose({ learn_students: size })),
    html("label", {}, "Secret phrase ", phrase),
    ownNames() &&
      menu("Words", sources, chosen("learn_sheet_names", "yours"), (name) =>
        choose({ learn_sheet_names: name }),
      ),
  ];
  const advice = unshared.secret.trim()
    ? "Write the phrase down: it brings back these sheets and their key. It is in no link and no file, and this tab forgets it when it is reloaded."
    : "Without a phrase these are the practice sheets, whose working anyone can see. For marks, type a phrase that nobody would guess.";
  const first = linkedSheets(Math.min(LISTED, classSize()));
  const isLocal = /^(file:|https?:\/\/(localhost|127\.0\.0\.1|\[::1\])[:/])/.test(first[0].link);
  const warnings = [
    isLocal &&
      "Links made here open only on this computer. The quizzes and printed sheets need none. For links, open this page where your class will.",
    isOwn() &&
      !ownNames() &&
      "To lend its words to the sheets, your table needs 3 rows and 3 columns.",
  ];
  const rows = first.map(({ sheet, link }, n) =>
    html(
      "tr",
      {},
      html("td", {}, String(n + 1)),
      html("td", {}, sheet.seed),
      html("td", {}, html("a", { href: link, target: "_blank" }, link)),
    ),
  );
  const head = html(
    "tr",
    {},
    ["Student", "Sheet", "Link"].map((name) => html("th", { scope: "col" }, name)),
  );
  return html(
    "div",
    { class: "document" },
    heading("Homework for a class"),
    html(
      "p",
      {},
      "Nine questions on steps 2 to 8. Every student gets the same questions on different numbers.",
    ),
    html("div", { class: "controls" }, controls),
    html("p", { class: "soft", role: "status" }, advice),
    html(
      "div",
      { class: "downloads" },
      DOWNLOADS.flatMap(([label, about, save]) => [button(label, save), html("span", {}, about)]),
    ),
    html("p", { class: "notice" }, warnings.filter(Boolean).join(" ")),
    html(
      "table",
      { class: "list links", "aria-label": "The first links" },
      html("thead", {}, head),
      html("tbody", {}, rows),
    ),
  );
}
