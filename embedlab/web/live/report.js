// A report's own work: unpack the data, and hand the parts what they show for the searched word.

const letters = atob(document.getElementById("data").textContent);
const packed = new Uint8Array(letters.length).map((_, n) => letters.charCodeAt(n));
const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
const report = await new Response(unpacked).json();

const element = (id) => document.getElementById(id);
const search = document.querySelector("input[type=search]");
const searchable = report.map.words;
const findWord = wordFinder(searchable, report.spelling);
const count = (number) => number.toLocaleString("en");

/** The word's list at each step, as `[place in report.words, score]` pairs. */
function listsOf(kind, word) {
  const { pools, picks, changes, digits } = report.lists[kind];
  const steps = lambda.labels.map(() => []);
  picks[word].forEach((atEachStep, rank) => {
    let score = 0;
    atEachStep.forEach((pick, step) => {
      score += changes[word][rank][step];
      const place = pools[word][pick];
      if (place >= 0) steps[step].push([place, (score / 10 ** digits).toFixed(digits)]);
    });
  });
  return steps;
}

function show(id, steps, header, caption) {
  const ranked = header.length > 3;
  const row = ([place, score], rank) => [rank + 1, report.words[place], score, count(report.seen[place])].slice(+!ranked);
  const shown = steps.map((list, step) => ({ caption: caption(step), header, rows: list.map(row) }));
  table(element(id), { steps: shown, words: [+ranked], key: +ranked }, null);
}

function lookUp() {
  const typed = search.value.trim().normalize() || search.placeholder;
  const word = findWord(typed);
  const found = word !== undefined;
  element("about").textContent = found
    ? `“${searchable[word]}” is seen ${count(report.map.seen[word])}×. Move λ to see its neighbours change.`
    : `“${typed}” is not among the ${count(searchable.length)} words of this page. Pick one from the list.`;
  element("before").parentElement.hidden = !found;
  element("lines").replaceChildren();
  report.lines?.[word]?.forEach((line) => add(element("lines"), "li", { textContent: `… ${line} …`, dir: "auto" }));

  let marksAt;
  if (found) {
    const near = listsOf(element("rare").checked ? "all" : "trusted", word);
    const name = (step) => lambda.labels[step];
    const marked = (step) => name(step) + (report.previews[step] ? " (preview)" : "");
    const header = ["Rank", "Word", "Cosine", "Seen"];
    show("before", near.slice(0, 1), header, name);
    show("after", near, header, marked);
    show("contexts", listsOf("contexts", word), ["Context", "PMI", "Seen"], (step) => `Strongest contexts, ${name(step)}`);
    marksAt = (step) => {
      const places = [report.own[word], ...near[step].map(([place]) => place)];
      return {
        title: `“${searchable[word]}” is marked, with its neighbours at ${marked(step)}`,
        words: places.map((place) => report.words[place]),
        positions: places.map(positionOf),
      };
    };
  }
  wordMap(element("map"), { ...report.map, marksAt }, ({ word }) => searchable.includes(word) && choose(word));
}

function positionOf(place) {
  const total = report.weights[place].reduce((a, b) => a + b); // They are rounded.
  return report.nearby[place].map((onMap, n) => [onMap, report.weights[place][n] / total]);
}

function choose(word) {
  search.value = word;
  lookUp();
}

const parts = { slider, table };
document.querySelectorAll(".part").forEach((root, n) => parts[report.parts[n].function](root, report.parts[n].data));

const rare = searchable.filter((word, n) => report.map.seen[n] >= 5 && report.map.seen[n] < 20 && /^\p{L}{5,}$/u.test(word));
const examples = rare.length ? rare : searchable;
[...searchable].sort().forEach((value) => add(element("words"), "option", { value }));
search.placeholder = searchable[report.map.pinned[0]] ?? examples[0];
search.oninput = element("rare").onchange = lookUp;
element("random").onclick = () => choose(examples[Math.floor(Math.random() * examples.length)]);
lookUp();

add(document.head, "script", { text: report.plotly }); // Packed, it is a third of the size.
for (const [n, chart] of document.querySelectorAll(".chart").entries()) {
  await Plotly.newPlot(chart, { ...JSON.parse(report.charts[n]), config: { displaylogo: false, modeBarButtons: [["toImage"]], responsive: true } });
  moveMark(chart);
  chart.on("plotly_click", ({ points: [{ x }] }) => {
    const step = chart.layout.meta.lambdaPlaces.indexOf(x);
    if (step >= 0) moveTo(step);
  });
}
