// Runs for each of the three parts that frame.py sends: the page, its data and its choices.
// They meet in one object, which the course reads as its `host()`.

/** @type {Partial<import("../../web/course/choices.js").Host> & {page?: string, parent?: Element}} */
const lesson = Reflect.get(globalThis, "embedlabLesson") ?? { data: {} };
Reflect.set(globalThis, "embedlabLesson", lesson);

/** @param {{data: string, parentElement: Element, setTriggerValue: (name: string, value: unknown) => void}} component */
export default function ({ data, parentElement, setTriggerValue }) {
  const parts = JSON.parse(data);
  Object.assign(lesson, parts);
  if (parts.page) lesson.parent = parentElement;
  if (parts.choices) {
    lesson.send = (message) => {
      replaceOldStep(message.choices);
      setTriggerValue("message", message);
    };
  }
  if (!lesson.parent || !lesson.choices) return;

  const frame = lesson.parent.querySelector("iframe");
  if (frame) {
    frame.contentWindow?.dispatchEvent(new Event("lesson"));
  } else {
    const properties = { lesson, title: "The course", srcdoc: lesson.page };
    lesson.parent.append(Object.assign(document.createElement("iframe"), properties));
  }
}

/** The course renames the numbered step of an old link. If that added to the browser's history,
 * Back would lead to the old link and so here again. @param {string[][]} choices */
function replaceOldStep(choices) {
  const address = new URL(location.href);
  if (!/^\s*\d/.test(address.searchParams.get("step") ?? "")) return;
  address.searchParams.set("step", new URLSearchParams(choices).get("step") ?? "");
  history.replaceState(history.state, "", address);
}
