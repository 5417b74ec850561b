// Groups of suggestions, each with a Yes and a No button. Text is only ever set as text.
//
// A click shows at once. Streamlit may drop a message that another follows quickly, so each
// message repeats all the answers that the server has not yet confirmed.

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

export default function ({ data: text, parentElement, setTriggerValue }) {
  const { groups } = JSON.parse(text);
  const root = parentElement.querySelector(".ticks") ?? add(parentElement, "div", { className: "ticks" });
  const unconfirmed = (root.unconfirmed ??= new Map());
  const rows = new Map(groups.flatMap((group) => group.rows.map((row) => [row.id, row])));
  for (const [id, answer] of unconfirmed) {
    if (!rows.has(id) || rows.get(id).answer === answer) unconfirmed.delete(id);
  }
  const answerOf = (id) => unconfirmed.get(id) ?? rows.get(id).answer;

  // The elements stay while the suggestions do, so that a click or the focus is never lost.
  const shape = JSON.stringify(groups, (name, value) => (name === "answer" ? undefined : value));
  if (root.shape !== shape) {
    root.shape = shape;
    root.replaceChildren();
    groups.forEach((group) => addGroup(root, group));
  }

  function showAnswers() {
    for (const button of root.querySelectorAll("button")) {
      button.ariaPressed = answerOf(button.parentElement.dataset.id) === button.value;
    }
  }
  root.onclick = ({ target }) => {
    if (!target.matches("button")) return;
    const id = target.parentElement.dataset.id;
    unconfirmed.set(id, answerOf(id) === target.value ? "" : target.value);
    showAnswers();
    setTriggerValue("answers", Object.fromEntries(unconfirmed));
  };
  showAnswers();
}

function addGroup(root, { title, wide, rows }) {
  const group = add(root, "section", { className: wide ? "wide" : "" });
  add(group, "b", { textContent: title });
  for (const { id, text, detail, mark } of rows) {
    const row = add(group, "div", { role: "group", ariaLabel: text });
    row.dataset.id = id;
    add(row, "button", { value: "yes", textContent: "Yes" });
    add(row, "button", { value: "no", textContent: "No" });
    const label = add(row, "span");
    add(label, "bdi", { textContent: text });
    add(label, "small", { textContent: detail });
    if (mark) add(label, "mark", { textContent: mark });
  }
}
