// Sentences, tables and lines of words that follow λ.

/** At a step that is not computed yet, it says what is known `meanwhile`, if anything. */
function sentence(root, data) {
  const line = root.firstChild ?? add(root, "div", { className: data.kind, dir: "ltr" });
  // The longest step keeps its room, or a slider below would jump away from under the hand.
  root.classList.add("steady");
  const room = root.children[1] ?? add(root, "div", { className: `room for-${data.kind}` });
  if (data.kind === "finding") line.role = "status";
  const waiting = (step) => `${data.meanwhile ?? ""} ${notYet(step)}`.trim();
  const texts = data.steps.map((text, step) => text ?? waiting(step));
  room.dataset.text = texts.reduce((longest, text) => (text.length > longest.length ? text : longest));
  follow(root, (step) => (line.textContent = at(data.steps, step) ?? waiting(step)));
}

/** A step is `{caption, header, rows}`. A row is known by its cell in the column `data.key`. */
function table(root, data, send) {
  const frame = root.firstChild ?? add(root, "div", { className: "frame" });
  const grid = frame.firstChild ?? add(frame, "table");
  const head = grid.createTHead().rows[0] ?? grid.tHead.insertRow();
  const body = grid.tBodies[0] ?? grid.createTBody();

  const fill = (row, cells, tag) => {
    while (row.cells.length > cells.length) row.lastChild.remove();
    cells.forEach((text, n) => {
      const cell = row.cells[n] ?? add(row, tag, tag === "th" ? { scope: "col" } : {});
      cell.className = data.words.includes(n) ? "word" : "";
      const clickable = data.clickable && tag === "td" && n === data.key;
      (cell.firstChild ?? add(cell, clickable ? "button" : "bdi")).textContent = text;
    });
  };
  body.onclick = ({ target }) => {
    const key = target.closest("tr")?.dataset.key;
    if (key && data.clickable) send(key);
  };
  follow(root, (step) => {
    const shown = at(data.steps, step);
    grid.classList.toggle("waiting", !shown); // The old cells only keep the table's size.
    grid.createCaption().textContent = shown?.caption ?? notYet(step);
    if (!shown) return;
    fill(head, shown.header, "th");
    const keys = shown.rows.map((row) => row[data.key]);
    arrange(body, keys, {
      make: () => document.createElement("tr"),
      fill: (row, n) => fill(row, shown.rows[n], "td"),
      spotOf: (row) => [0, 100 * row.sectionRowIndex], // Measuring a row would lay out the page.
      unit: "%",
    });
  });
}

/** A fixed line of words, and under it one that follows λ. A `sought` word is marked, or else the new ones. */
function wordLines(root, data) {
  const list = root.firstChild ?? add(root, "dl", { className: "near" });
  const isMarked = (word) => (data.sought ? word === data.sought : !data.fixed.words.includes(word));
  while (list.children.length < 4) ["dt", "dd"].forEach((tag) => add(list, tag));
  const show = (line, { name, words }) => {
    list.children[2 * line].textContent = name;
    arrange(list.children[2 * line + 1], words, {
      make: (word) => Object.assign(document.createElement("bdi"), { textContent: word }),
      fill: (child, n) => child.classList.toggle("new", isMarked(words[n])),
      spotOf: (child) => [child.offsetLeft, child.offsetTop],
      unit: "px",
    });
  };
  show(0, data.fixed);
  follow(root, (step) => show(1, at(data.steps, step) ?? { name: notYet(step), words: [] }));
}
