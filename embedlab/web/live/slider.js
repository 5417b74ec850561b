// The λ control, and the marks on the curves that follow it.

const KEY_REST = 400; // Milliseconds after the last key, before the server is told.
const RETRY = 4000; // A crowded server is asked again after about this long.
const LINK_WAIT = 3000; // The longest that a link waits for the server to hear of a move.

function slider(root, data, send) {
  lambda.labels = data.labels;
  const control = (root.control ??= buildSlider(root, data));
  control.send = send;
  if (data.heard < control.heard) control.sent = data.heard; // The server was restarted.
  control.heard = data.heard;
  // An answer to an earlier move must not pull the slider back.
  if (control.busy || data.heard < control.sent) return;
  if (control.followLink) setTimeout(control.followLink);
  moveTo(data.step);
  clearTimeout(control.timer);
  if (data.putOff) control.askAgainLater();
}

function buildSlider(root, data) {
  const line = add(root, "label", { className: "slider" });
  add(line, "span", { textContent: "Smoothing" });
  const input = add(line, "input", { type: "range", max: data.labels.length - 1, ariaLabel: "Smoothing λ" });
  const output = add(line, "output", { ariaHidden: "true" });
  const control = { sent: data.heard, heard: data.heard, busy: false, byKey: false, timer: 0 };

  const tell = () => {
    if (!control.send || !root.isConnected) return;
    control.send({ step: lambda.step, serial: ++control.sent });
    control.askAgainLater(); // An answer calls this off.
  };
  control.askAgainLater = () => (control.timer = setTimeout(tell, RETRY * (0.5 + Math.random())));
  const rest = () => {
    if (!control.busy) return;
    clearTimeout(control.timer);
    control.busy = false;
    tell();
  };
  input.onkeydown = input.onpointerdown = ({ type }) => {
    control.byKey = type === "keydown";
  };
  input.oninput = () => {
    clearTimeout(control.timer);
    control.busy = true;
    moveTo(input.valueAsNumber);
  };
  input.onchange = () => {
    clearTimeout(control.timer);
    control.timer = setTimeout(rest, control.byKey ? KEY_REST : 0);
  };
  // A drag that ends where it began fires no change.
  input.onpointerup = input.onpointercancel = input.onblur = () => setTimeout(rest);

  holdLinks(root, control, rest);

  follow(root, (step) => {
    input.value = step;
    output.textContent = input.ariaValueText = data.labels[step];
    document.querySelectorAll(".js-plotly-plot").forEach(moveMark);
  });
  return control;
}

/** A change of page would drop a move that is still on its way, so a link waits for the answer. */
function holdLinks(root, control, release) {
  let passing = false;
  const onClick = (event) => {
    if (!root.isConnected) return document.removeEventListener("click", onClick, true);
    const link = event.target.closest("a[href]");
    const unheard = control.send && (control.busy || control.heard < control.sent);
    const opensHere = link?.origin === location.origin && !(event.ctrlKey || event.metaKey || event.shiftKey);
    if (passing || !unheard || !opensHere) return;
    event.preventDefault();
    event.stopPropagation();
    release();
    const followLink = () => {
      if (control.followLink !== followLink) return;
      control.followLink = null;
      // The answer may have redrawn the link, with the new λ in it.
      const twin = [...document.links].find((each) => each.textContent === link.textContent);
      passing = true;
      (link.isConnected ? link : twin)?.click();
      passing = false;
    };
    control.followLink = followLink;
    setTimeout(followLink, LINK_WAIT);
  };
  document.addEventListener("click", onClick, true);
}

/** Slide a chart's first shape along its λ axis. Having plotly redraw it would take far longer. */
function moveMark(chart) {
  const { meta, shapes, xaxis } = chart.layout ?? {};
  const mark = chart.querySelector('.shapelayer > [data-index="0"]');
  if (!meta?.lambdaPlaces || !mark) return;
  if (!chart.followsLambda) chart.on("plotly_afterplot", () => moveMark(chart));
  chart.followsLambda = true;
  const width = chart.querySelector(".nsewdrag").getAttribute("width");
  const share = (meta.lambdaPlaces[lambda.step] - shapes[0].x0) / (xaxis.range[1] - xaxis.range[0]);
  mark.style.transform = `translateX(${share * width}px)`;
}

/** Stands last on a page, so that it hears of a step when all above it has been drawn for it. */
function resting(root, data) {
  lambda.resting = data.step;
  showWhetherMoving();
}
