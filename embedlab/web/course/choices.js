// Every choice of the reader, kept in the link so that it survives a reload and can be handed out.
//
// On its own, the course keeps them after the # of its address, which no web host sees or limits.
// Inside the app, it hands them to the page around it, which keeps them as it keeps all others.

/**
 * @typedef {object} Host What the app's Learn page sets as `lesson` on the course's frame.
 * @property {string[][]} choices Names and values.
 * @property {number} heard The serial number of the last message that the server has had.
 * @property {Partial<import("./steps/real-data.js").RealData>} data
 * @property {string} [secret] The phrase from an old link, which the app has taken out of it.
 * @property {(message: {serial: number, choices: string[][]}) => void} send
 */

/** Milliseconds of rest before the link is written. Browsers and servers limit how often. */
const REST = 300;
const SECRET = "learn_secret";

let choices = new URLSearchParams();
let serial = 0;
let timer = 0;
let draw = () => {};

/** What must never be in a link. It lasts until the tab is reloaded. */
export const unshared = { secret: "" };

/** @returns {Host | undefined} */
export function host() {
  return /** @type {{lesson?: Host} | null} */ (frameElement)?.lesson;
}

export const redraw = () => draw();

/** @param {string} name */
export const chosen = (name, fallback = "") => choices.getAll(name).at(-1) ?? fallback;

/** @param {string} name */
export const allChosen = (name) => choices.getAll(name);

/** The option that the link names, or else the `fallback`.
 * @template {string | number} T @param {string} name @param {T[]} options @param {T} fallback */
export function option(name, options, fallback) {
  const text = chosen(name).trim().toLowerCase();
  const isNamed = (/** @type {T} */ each) =>
    typeof each === "number" ? text !== "" && each === Number(text) : each.toLowerCase() === text;
  return options.find(isNamed) ?? fallback;
}

/** Change some choices and draw the page. A null brings back the default.
 * @param {Record<string, string | number | null>} changes */
export function choose(changes) {
  const moves = "step" in changes && changes.step !== chosen("step");
  if (moves && timer && !host()) writeLink(); // Back should find the step as it was left.
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) choices.delete(name);
    else choices.set(name, String(value));
  }
  serial += 1;
  clearTimeout(timer);
  if (moves) writeLink(true);
  else timer = setTimeout(writeLink, REST);
  draw();
}

function writeLink(isNewPage = false) {
  clearTimeout(timer);
  timer = 0;
  const app = host();
  if (app) return app.send({ serial, choices: [...choices] });
  try {
    history[isNewPage ? "pushState" : "replaceState"](null, "", `#${choices}`);
  } catch {
    // A sandboxed frame may not change its address. The course works without.
  }
}

/** A whole address that opens the course with these choices and no others.
 * @param {string[][]} wanted */
export function address(wanted) {
  const { href } = host() ? parent.location : location;
  return `${href.split(/[?#]/)[0]}${host() ? "?" : "#"}${new URLSearchParams(wanted)}`;
}

/** The address of a step, with the present choices. @param {string} step */
export function addressOf(step) {
  return address([["step", step], ...[...choices].filter(([name]) => name !== "step")]);
}

/** Take the choices of the opening link, and follow Back and Forward.
 * @param {(choices: URLSearchParams) => void} upgrade Rewrites a link of an earlier release.
 * @param {() => void} onChange */
export function follow(upgrade, onChange) {
  draw = onChange;
  addEventListener("blur", () => timer && writeLink()); // The reader may be leaving the page.
  const take = (/** @type {string | string[][]} */ link) => {
    choices = new URLSearchParams(link);
    unshared.secret ||= choices.get(SECRET) ?? "";
    const asked = String(choices);
    choices.delete(SECRET);
    upgrade(choices);
    return String(choices) !== asked;
  };
  const app = host();
  if (app) {
    unshared.secret = app.secret ?? "";
    const hear = () => {
      serial = Math.max(serial, app.heard);
      // While the server is behind the reader, its choices are old ones.
      if (app.heard === serial && take(app.choices)) choose({});
      else draw();
    };
    addEventListener("lesson", hear);
    hear();
    return;
  }
  const read = () => {
    clearTimeout(timer);
    timer = 0;
    moveQueryBehindHash();
    if (take(location.hash.slice(1))) writeLink();
    draw();
  };
  addEventListener("popstate", read);
  read();
}

/** A link made for the app has its choices after a ?. What else is there belongs to the web host. */
function moveQueryBehindHash() {
  const isOurs = (/** @type {string[]} */ [name]) => /^(step$|lambda$|learn_)/.test(name);
  const query = [...new URLSearchParams(location.search)];
  if (!query.some(isOurs)) return;
  const moved = new URL(location.href);
  moved.search = String(new URLSearchParams(query.filter((each) => !isOurs(each))));
  moved.hash ||= String(new URLSearchParams(query.filter(isOurs)));
  history.replaceState(null, "", moved);
}
