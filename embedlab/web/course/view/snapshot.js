// Redraws a part of the page as plain SVG: rectangles, lines and text, which slide programs read.

import { svg } from "./dom.js";

const MARGIN = 6;
const SHAPE_STYLES = ["stroke-width", "stroke-dasharray", "stroke-linecap", "text-anchor"];

/** The picture is always in the light theme. @param {Element} element */
export function snapshot(element) {
  document.documentElement.classList.add("saving");
  const box = element.getBoundingClientRect();
  const [x, y] = [box.x - MARGIN, box.y - MARGIN];
  const [width, height] = [box.width + 2 * MARGIN, box.height + 2 * MARGIN];
  const picture = svg(
    "svg",
    { width, height, viewBox: `${x} ${y} ${width} ${height}` },
    svg("rect", { x, y, width, height, fill: "white" }),
    shapesOf(element),
  );
  document.documentElement.classList.remove("saving");
  return new XMLSerializer().serializeToString(picture);
}

/** @param {Element} element @returns {Element[]} */
function shapesOf(element) {
  const style = getComputedStyle(element);
  const { x, y, width, height, bottom } = element.getBoundingClientRect();
  if (element instanceof SVGSVGElement) {
    const transform = `translate(${x} ${y}) scale(${width / element.viewBox.baseVal.width})`;
    return [svg("g", { transform }, [...element.children].map(withOwnStyle))];
  }
  const shapes = [];
  if (style.backgroundColor !== "rgba(0, 0, 0, 0)") {
    shapes.push(svg("rect", { x, y, width, height, ...paint("fill", style.backgroundColor) }));
  }
  if (style.borderBottomStyle === "solid") {
    const d = `M${x} ${bottom}h${width}`;
    shapes.push(svg("path", { d, ...paint("stroke", style.borderBottomColor) }));
  }
  if (element instanceof HTMLInputElement) {
    return [...shapes, textIn(element.getBoundingClientRect(), element.value, style)];
  }
  for (const child of element.childNodes) {
    if (child instanceof Element) shapes.push(...shapesOf(child));
    else if (child.textContent?.trim()) {
      const extent = new Range();
      extent.selectNode(child);
      shapes.push(textIn(extent.getBoundingClientRect(), child.textContent, style));
    }
  }
  return shapes;
}

/** @param {DOMRect} box @param {string} text @param {CSSStyleDeclaration} style */
function textIn({ x, y, width, height }, text, style) {
  const baseline = y + height / 2 + 0.35 * Number.parseFloat(style.fontSize);
  const place = { x: x + width / 2, y: baseline, "text-anchor": "middle" };
  return svg("text", { ...place, ...font(style), ...paint("fill", style.color) }, text);
}

/** A copy of a chart's shape that needs no style sheet. @param {Element} shape @returns {Element} */
function withOwnStyle(shape) {
  const style = getComputedStyle(shape);
  const own = [...shape.attributes].filter(({ name }) => name !== "class");
  const properties = {
    ...Object.fromEntries(own.map(({ name, value }) => [name, value])),
    ...Object.fromEntries(SHAPE_STYLES.map((name) => [name, style.getPropertyValue(name)])),
    ...paint("fill", style.fill),
    ...paint("stroke", style.stroke),
    ...(shape.tagName === "text" ? font(style) : {}),
  };
  const children = shape.children.length
    ? [...shape.children].map(withOwnStyle)
    : shape.textContent;
  return svg(shape.tagName, properties, children);
}

/** @param {CSSStyleDeclaration} style */
function font({ fontFamily, fontSize, fontWeight }) {
  return { "font-family": fontFamily, "font-size": fontSize, "font-weight": fontWeight };
}

/** SVG 1.1 has no rgba(). @param {string} kind "fill" or "stroke" @param {string} colour */
function paint(kind, colour) {
  const [red, green, blue, opacity] = colour.match(/[\d.]+/g) ?? [];
  if (!red) return { [kind]: "none" };
  return { [kind]: `rgb(${red},${green},${blue})`, [`${kind}-opacity`]: opacity };
}
