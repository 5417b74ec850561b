// What all parts of the λ view share. Python sends what each step of λ shows; a part only looks
// it up and draws it. Words are only ever set as text, never as markup.

// Each part in the app is a module of its own, so they meet here.
const lambda = (globalThis.embedlabLambda ??= {
  step: 0,
  known: false, // Whether the slider has given the step yet. Parts may be drawn before it.
  resting: null, // The step that the server last drew the rest of the page for.
  labels: [],
  parts: new Map(),
  zoom: null, // Maps that stand side by side share it.
});

const mayAnimate = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

/** Call `draw` with the step of λ, now and whenever it moves. */
function follow(root, draw) {
  lambda.parts.set(root, draw);
  draw(lambda.step);
}

function moveTo(step) {
  lambda.step = step;
  lambda.known = true;
  showWhetherMoving();
  for (const [root, draw] of lambda.parts) {
    if (root.isConnected) draw(step);
    else lambda.parts.delete(root);
  }
}

/** While λ is ahead of the server, a style hides all that the server drew for the old one. */
function showWhetherMoving() {
  const moving = lambda.resting !== null && lambda.resting !== lambda.step;
  document.documentElement.classList.toggle("lambda-moving", moving);
}

/** A list of one entry does not depend on λ. */
function at(steps, step) {
  if (steps.length === 1) return steps[0];
  return lambda.known ? steps[step] : undefined;
}

const notYet = (step) => (lambda.known ? `${lambda.labels[step]} is not computed yet.` : "…");

/**
 * Make `parent` hold a child for each key, in order. Those that were there slide into place.
 * `spotOf` tells where a child is, as x and y in some `unit`.
 */
function arrange(parent, keys, { make, fill, spotOf, unit }) {
  const old = new Map([...parent.children].map((child) => [child.dataset.key, child]));
  const before = new Map([...old.values()].map((child) => [child, spotOf(child)]));
  const children = keys.map((key, place) => {
    const child = old.get(key) ?? make(key);
    child.dataset.key = key;
    fill(child, place);
    return child;
  });
  if (children.length === old.size && children.every((child, n) => child === parent.children[n])) return;
  parent.replaceChildren(...children);
  if (!old.size || !mayAnimate()) return;
  for (const [child, spot] of children.map((child) => [child, spotOf(child)])) {
    const shift = before.get(child)?.map((start, axis) => start - spot[axis]);
    if (shift?.every((distance) => !distance)) continue;
    const start = shift ? { transform: `translate(${shift.map((d) => d + unit)})` } : { opacity: 0.3 };
    child.animate({ ...start, offset: 0 }, { duration: 200, easing: "ease-out" });
  }
}
