// A question with its answer field. A wrong answer gets a hint, and a second one the working.

import { redraw } from "../choices.js";
import { precision, verdict } from "../input/answers.js";
import { button } from "./controls.js";
import { html } from "./dom.js";

/** @typedef {import("../input/answers.js").Question} Question */
/** @typedef {{reply: string, verdict?: import("../input/answers.js").Verdict, wrong: Set<string>, revealed: boolean}} Attempt */

/** A question whose numbers change is a new one, and starts with an empty field.
 * @type {Map<string, Attempt>} */
const attempts = new Map();

/** @param {Question} question
 * @param {{label?: string, withWorking?: boolean}} options The label names the field. */
export function ask(question, { label = "Your answer", withWorking = true } = {}) {
  const key = `${question.text} ${question.working}`;
  const attempt = attempts.get(key) ?? { reply: "", wrong: new Set(), revealed: false };
  /** @param {Partial<Attempt>} changes */
  const change = (changes) => {
    attempts.set(key, Object.assign(attempt, changes));
    redraw();
  };
  const check = () => {
    const found = verdict(question, attempt.reply);
    if (found.kind === "wrong") attempt.wrong.add(attempt.reply.trim());
    change({ verdict: found, revealed: found.kind === "right" || attempt.wrong.size > 1 });
  };
  // No <form>, since a sandboxed frame may not submit one.
  const field = html("input", {
    value: attempt.reply,
    autocomplete: "off",
    enterkeyhint: "done",
    placeholder: "Your answer",
    "aria-label": label,
    oninput: ({ target }) => change({ reply: target.value, verdict: undefined }),
    onkeydown: (event) => event.key === "Enter" && check(),
  });
  const reveal = button(
    attempt.revealed ? "Hide the working" : "Show the working",
    () => change({ revealed: !attempt.revealed }),
    "quiet",
  );
  return html(
    "div",
    { class: "question" },
    html("p", {}, question.text, " ", html("span", { class: "soft" }, precision(question))),
    html("div", { class: "reply" }, field, button("Check", check), withWorking && reveal),
    html(
      "p",
      { role: "status" },
      html("b", { class: attempt.verdict?.kind }, attempt.verdict?.message),
      withWorking && attempt.revealed && ` ${question.working}`,
    ),
  );
}
