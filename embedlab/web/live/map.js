// The map: which points it shows at a step of λ, and how it answers the mouse, fingers and keys.
// A layout is `{step, points: [x, y, x, y, …], colours}`, with x and y from 0 to SIDE.

const SIDE = 100_000;
const MOST_ZOOM = 60;
const WHOLE_MAP = { scale: 1, x: SIDE / 2, y: SIDE / 2 };
const ZOOM_DELAY = 600; // Milliseconds without a zoom, after which the link is brought up to date.

function wordMap(root, data, send) {
  const map = (root.map ??= buildMap(root));
  // Marks that are still being looked up are left out, and the old ones then stay.
  Object.assign(map, { data, send, marks: data.marks === undefined ? map.marks : data.marks });
  lambda.zoom ??= withinMap(data.zoom ?? WHOLE_MAP);
  map.zoom = lambda.zoom;
  map.canvas.ariaLabel = `A map of ${data.words.length} words. Plus and minus zoom, and the arrow keys move it.`;
  map.legend.replaceChildren();
  for (const [name, colour] of data.legend) {
    add(map.legend, "span", { textContent: name }).style.setProperty("--colour", colour);
  }
  follow(root, (step) => glide(map, step));
}

function buildMap(root) {
  const head = add(root, "div", { className: "map-head" });
  const map = { status: add(head, "b"), legend: add(head, "div", { className: "legend" }) };
  const frame = add(root, "div", { className: "map" });
  map.canvas = add(frame, "canvas", { tabIndex: 0, role: "img" });
  map.note = add(root, "div", { className: "small", dir: "auto" });
  const tools = add(frame, "div", { className: "tools" });
  for (const [sign, name, factor] of [["+", "Zoom in", 2], ["−", "Zoom out", 0.5], ["⌂", "Show the whole map", 0]]) {
    add(tools, "button", { textContent: sign, ariaLabel: name, title: name, onclick: () => zoomBy(map, factor) });
  }
  listen(map);
  new ResizeObserver(() => map.points && paint(map)).observe(map.canvas);
  return map;
}

/** The layout of this step if there is one, or else a mix of those on either side. */
function layoutAt({ layouts, title }, step) {
  if (title) return { ...layouts[0], status: title };
  const name = (n) => lambda.labels[n];
  const below = layouts.findLast((layout) => layout.step <= step);
  const above = layouts.find((layout) => layout.step >= step);
  if (below?.step === step) return { ...below, status: name(step) };
  if (!below || !above || above.step - below.step > 7) return { status: notYet(step) };
  const share = (step - below.step) / (above.step - below.step);
  return {
    points: below.points.map((start, n) => start + share * (above.points[n] - start)),
    colours: (share < 0.5 ? below : above).colours,
    status: `${name(step)}: between the maps of ${name(below.step)} and ${name(above.step)}`,
  };
}

function glide(map, step) {
  const { points, colours, status } = layoutAt(map.data, step);
  map.status.textContent = status;
  map.marked = map.data.marksAt?.(step) ?? map.marks;
  map.note.textContent = map.marked ? `${map.marked.title}: ${map.marked.words.slice(1).join(", ")}.` : "";
  map.canvas.style.visibility = points ? "" : "hidden";
  cancelAnimationFrame(map.frame);
  if (!points) return;
  map.colours = colours;
  const from = map.points?.length === points.length && mayAnimate() ? map.points : points;
  const start = performance.now() - 16;
  const advance = () => {
    const done = from === points ? 1 : Math.min(1, (performance.now() - start) / 200);
    const eased = done * (2 - done);
    map.points = points.map((end, n) => from[n] + eased * (end - from[n]));
    paint(map);
    if (done < 1) map.frame = requestAnimationFrame(advance);
  };
  map.frame = requestAnimationFrame(advance);
}

/** Zoom about a spot of the canvas, by default its middle, and then move by some pixels. */
function zoomBy(map, factor, spot, [right, down] = [0, 0]) {
  const { zoom, canvas } = map;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  const [x, y] = spot ? [spot[0] / width - 0.5, spot[1] / height - 0.5] : [0, 0];
  const scale = clamp(zoom.scale * factor, 1, MOST_ZOOM);
  const moved = withinMap({
    scale,
    x: zoom.x + SIDE * (x / zoom.scale - (x + right / width) / scale),
    y: zoom.y - SIDE * (y / zoom.scale - (y + down / height) / scale),
  });
  if (moved.scale === zoom.scale && moved.x === zoom.x && moved.y === zoom.y) return;
  Object.assign(zoom, moved);
  for (const root of lambda.parts.keys()) {
    if (root.map?.points) paint(root.map);
  }
  clearTimeout(map.zoomTimer);
  map.zoomTimer = setTimeout(() => map.canvas.isConnected && tell(map, {}), ZOOM_DELAY);
}

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** The nearest zoom that shows nothing beyond the map's edges. */
function withinMap({ scale, x, y }) {
  scale = clamp(scale, 1, MOST_ZOOM);
  const half = SIDE / 2 / scale;
  return { scale, x: clamp(x, half, SIDE - half), y: clamp(y, half, SIDE - half) };
}

/** Every message carries the zoom, so that a click need not be followed by a second message. */
function tell(map, message) {
  clearTimeout(map.zoomTimer);
  map.send({ ...message, zoom: map.zoom });
}

const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The word at a spot of the canvas. A written word comes first, since it is drawn over the dots. */
function wordAt(map, [x, y], byTouch) {
  const gapTo = ({ box: [left, top, right, bottom] }) => distance([x, y], [clamp(x, left, right), clamp(y, top, bottom)]);
  const labels = map.labels.filter((label) => label.word !== undefined);
  const label = closest(labels, gapTo, byTouch ? 4 : 1);
  return (label ?? closest(map.spots, (spot) => distance(spot.at, [x, y]), byTouch ? 24 : 10))?.word;
}

function closest(items, distanceOf, reach) {
  const inReach = items.filter((item) => distanceOf(item) <= reach);
  return inReach.sort((a, b) => distanceOf(a) - distanceOf(b))[0];
}

function listen(map) {
  const { canvas } = map;
  const fingers = new Map();
  const spotOf = (event) => [event.offsetX, event.offsetY];
  let travelled = 0;

  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    travelled = fingers.size ? Infinity : 0;
    fingers.set(event.pointerId, spotOf(event));
    map.loop = map.data.lasso && fingers.size === 1 ? [spotOf(event)] : null;
  };
  canvas.onpointermove = (event) => {
    const [last, spot] = [fingers.get(event.pointerId), spotOf(event)];
    if (!last) {
      const hovered = map.spots && wordAt(map, spot, false);
      if (hovered !== map.hovered) paint(Object.assign(map, { hovered }));
      return;
    }
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    fingers.set(event.pointerId, spot);
    travelled += distance(last, spot);
    map.loop?.push(spot);
    if (other) zoomBy(map, distance(spot, other) / Math.max(distance(last, other), 1), other);
    else if (map.loop) paint(map);
    else zoomBy(map, 1, null, [spot[0] - last[0], spot[1] - last[1]]);
  };
  canvas.onpointerup = (event) => {
    if (travelled < 8) {
      const word = wordAt(map, spotOf(event), event.pointerType === "touch");
      if (word !== undefined) tell(map, { word });
    } else if (map.loop) {
      const [loop, pen] = [new Path2D(), document.createElement("canvas").getContext("2d")];
      map.loop.forEach((corner) => loop.lineTo(...corner));
      const inside = map.spots.filter((spot) => pen.isPointInPath(loop, ...spot.at));
      tell(map, { lassoed: [...new Set(inside.map((spot) => spot.word))] });
    }
    canvas.onpointercancel(event);
  };
  canvas.onpointercancel = canvas.onpointerleave = (event) => {
    fingers.delete(event.pointerId);
    if (map.points) paint(Object.assign(map, { loop: null, hovered: null }));
  };
  canvas.onwheel = (event) => {
    if (!event.ctrlKey && !event.metaKey) return; // The wheel alone scrolls the page.
    event.preventDefault();
    zoomBy(map, 2 ** clamp(-event.deltaY / 60, -0.5, 0.5), spotOf(event));
  };
  canvas.onkeydown = (event) => {
    const factor = { "+": 2, "=": 2, "-": 0.5 }[event.key];
    const shift = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] }[event.key];
    if (event.ctrlKey || event.metaKey || !(factor || shift)) return;
    event.preventDefault();
    zoomBy(map, factor ?? 1, null, shift);
  };
}
