// The first lesson numbered its steps, and opened each with a table of the textbook's.
// A link to it still leads to the same subject and the same numbers.

const STEPS = new Map([
  ["1", "counts"],
  ["2", "ppmi"],
  ["3", "once"],
  ["4", "lambda"],
  ["4b", "contexts"],
  ["4c", "empty"],
  ["4d", "real"],
  ["5", "svd"],
  ["6", "zeros"],
  ["6b", "pu"],
  ["7", "ratings"],
  ["8", "test"],
]);

/** Two steps had a menu, and an example, of their own. */
const OWN_TABLES = new Map([
  ["empty", ["learn_sparse_table", "diagonal"]],
  ["svd", ["learn_svd_table", "village"]],
]);

/** @param {URLSearchParams} choices */
export function upgrade(choices) {
  const step = STEPS.get(choices.get("step")?.trim().toLowerCase() ?? "");
  if (!step) return;
  choices.set("step", step);
  const table = choices.get("learn_table")?.toLowerCase() ?? "apricot";
  const [menu, example] = OWN_TABLES.get(step) ?? [];
  if (menu && example) {
    choices.set(
      "learn_table",
      choices.get(menu) ?? (["yours", "sentences"].includes(table) ? table : example),
    );
    choices.delete(menu);
  } else if (["ppmi", "once", "lambda", "contexts"].includes(step)) {
    choices.set("learn_table", table);
  }
  if (step === "svd") choices.set("learn_lambda", "0"); // It factorised the table unsmoothed.
}
