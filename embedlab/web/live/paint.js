// One frame of the map: points, marks, and as many labels as fit without touching.

const MARK = "#AA4499";
const LINE = 16;
const PIXELS_A_LABEL = 7000;

function paint(map) {
  const { canvas, data, zoom, points, marked } = map;
  const [width, height, sharpness] = [canvas.clientWidth, canvas.clientHeight, devicePixelRatio];
  Object.assign(canvas, { width: width * sharpness, height: height * sharpness }); // This clears it.
  canvas.style.touchAction = data.lasso || zoom.scale > 1 ? "none" : "pan-y";
  const pen = canvas.getContext("2d");
  pen.scale(sharpness, sharpness);

  const place = (n) => [
    width * (0.5 + ((points[2 * n] - zoom.x) * zoom.scale) / SIDE),
    height * (0.5 - ((points[2 * n + 1] - zoom.y) * zoom.scale) / SIDE),
  ];
  // A marked word that the map lacks lies among others, which are given as `[place, weight]` pairs.
  const among = (others) => [0, 1].map((axis) => others.reduce((sum, [n, weight]) => sum + weight * place(n)[axis], 0));
  const spots = data.words.map((word, n) => ({ word, at: place(n), seen: data.seen[n] }));
  const marks = marked?.words.map((word, n) => ({ word, at: among(marked.positions[n]) })) ?? [];
  map.spots = [...marks, ...spots];

  const inView = ({ at: [x, y] }) => x >= 0 && x <= width && y >= 0 && y <= height;
  const size = zoom.scale > 2 ? 6 : width < 500 ? 3 : 4;
  pen.globalAlpha = marks.length ? 0.35 : 0.8;
  spots.forEach(({ at: [x, y] }, n) => {
    pen.fillStyle = data.palette[map.colours[n]];
    pen.fillRect(x - size / 2, y - size / 2, size, size);
  });
  pen.globalAlpha = 1;
  const own = data.pinned.map((n) => spots[n]);
  const lassoed = new Set(data.lassoed);
  const labels = new Labels(pen, getComputedStyle(canvas), width, height);
  ring(pen, map.spots.filter((spot) => lassoed.has(spot.word)), 4, labels.ink, 1);
  ring(pen, [...own, ...marks.slice(1)], 5, MARK, 2);
  ring(pen, marks.slice(0, 1), 4, MARK, 8);

  labels.boxes.push([width - 44, 0, width, 110]); // The buttons.
  labels.put(`${data.technique} 1`, width / 2, height - LINE / 2, 0.5, "faint");
  labels.put(`${data.technique} 2`, 2, LINE / 2, 0, "faint");
  labels.callOut(marks.filter(inView), marks[0]);
  for (const spot of own) {
    if (inView(spot) && !marked?.words.includes(spot.word)) labels.beside(spot, "bold");
  }
  // Another word's label on top of a mark would be taken for the mark's own.
  marks.forEach(({ at: [x, y] }) => labels.boxes.push([x - 14, y - 14, x + 14, y + 14]));
  const named = new Set([...marks, ...own].map((spot) => spot.word));
  const most = labels.boxes.length + (width * height) / PIXELS_A_LABEL;
  for (const spot of data.labelOrder.map((n) => spots[n]).filter(inView).slice(0, 300)) {
    if (labels.boxes.length < most && !named.has(spot.word)) labels.beside(spot);
  }
  map.labels = labels.written;

  // This comes last and moves no label, or a word would slip away from under the pointer.
  const hovered = map.spots.findLast((spot) => spot.word === map.hovered);
  canvas.style.cursor = hovered ? "pointer" : "";
  if (hovered) {
    ring(pen, [hovered], 5, labels.ink, 2);
    labels.tooltip(hovered);
  }

  pen.beginPath();
  map.loop?.forEach((corner) => pen.lineTo(...corner));
  pen.setLineDash([4, 3]);
  Object.assign(pen, { strokeStyle: labels.ink, lineWidth: 1 }).stroke();
}

function ring(pen, spots, radius, strokeStyle, lineWidth) {
  pen.beginPath();
  for (const { at: [x, y] } of spots) {
    pen.moveTo(x + radius, y);
    pen.arc(x, y, radius, 0, 2 * Math.PI);
  }
  Object.assign(pen, { strokeStyle, lineWidth }).stroke();
}

class Labels {
  constructor(pen, style, width, height) {
    Object.assign(this, { pen, width, height, boxes: [], written: [] });
    Object.assign(this, { ink: style.color, paper: style.backgroundColor, family: style.fontFamily });
    Object.assign(pen, { textBaseline: "middle", lineJoin: "round" });
  }

  /** Write the text if it is wholly on the canvas and clear of the others. `align` is 0 to 1. */
  put(text, x, y, align, look = "normal") {
    const { pen } = this;
    if (look !== this.look) pen.font = `${look === "bold" ? "bold " : ""}13px ${this.family}`;
    this.look = look;
    const length = pen.measureText(text).width;
    const [left, top] = [x - align * length, y - LINE / 2];
    const [right, bottom] = [left + length, top + LINE];
    if (left < 0 || top < 0 || right > this.width || bottom > this.height) return false;
    if (this.boxes.some(([l, t, r, b]) => left < r + 4 && l < right + 4 && top < b && t < bottom)) return false;
    this.boxes.push([left, top, right, bottom]);
    const word = look === "faint" ? undefined : text; // The axes' names cannot be clicked.
    this.written.push({ text, word, box: this.boxes.at(-1) });
    Object.assign(pen, { strokeStyle: this.paper, lineWidth: 3 }).strokeText(text, left, y);
    Object.assign(pen, { fillStyle: look === "faint" ? "#8A8A8A" : this.ink }).fillText(text, left, y);
    return true;
  }

  beside({ word, at: [x, y] }, look) {
    const sides = [[x, y - 11, 0.5], [x, y + 12, 0.5], [x + 7, y, 0], [x - 7, y, 1]];
    return sides.some((side) => this.put(word, ...side, look));
  }

  /** The word and its count in a box above its dot, on top of whatever is there. */
  tooltip({ word, seen, at: [x, y] }) {
    const { pen } = this;
    const text = seen ? `${word} (seen ${seen}×)` : word;
    pen.font = `bold 13px ${this.family}`;
    const [width, height] = [pen.measureText(text).width + 8, LINE + 4];
    const left = clamp(x - width / 2, 0, this.width - width);
    const top = y > 2 * height ? y - 2 * height : y + height;
    Object.assign(pen, { fillStyle: this.ink }).fillRect(left, top, width, height);
    Object.assign(pen, { fillStyle: this.paper }).fillText(text, left + 4, top + height / 2);
  }

  /** Neighbours often lie on one spot, so their labels stand in a column, each with a line. */
  callOut(marks, first) {
    if (!marks.length) return;
    const [x, y] = marks[0].at;
    const [side, pitch] = [x < this.width / 2 ? 1 : -1, LINE + 2];
    const tall = pitch * marks.length;
    const top = Math.max(1.6 * pitch, Math.min(y - tall / 2, this.height - tall - pitch / 2));
    [...marks].sort((a, b) => a.at[1] - b.at[1]).forEach((mark, row) => {
      const end = [x + side * Math.min(60, this.width / 14), top + row * pitch];
      const look = mark === first ? "bold" : "normal";
      if (!this.put(mark.word, end[0] + 3 * side, end[1], (1 - side) / 2, look)) return;
      const [left, , right] = this.boxes.at(-1);
      this.pen.beginPath();
      this.pen.moveTo(...mark.at);
      this.pen.lineTo(clamp(mark.at[0], left - 3, right + 3), end[1]); // To the label's nearer end.
      Object.assign(this.pen, { strokeStyle: `${MARK}99`, lineWidth: 1 }).stroke();
    });
  }
}
