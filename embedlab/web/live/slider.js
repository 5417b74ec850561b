// The λ control, and the marks on the curves that follow it.

const KEY_REST = 400; // Milliseconds after the last key at which the hand counts as resting.
const RETRY = 4000; // A crowded server is asked again after about this long.

function slider(root, data, send) {
  lambda.labels = data.labels;
  const hand = (root.hand ??= buildSlider(root, data));
  hand.send = send;
  // An answer to an earlier move must not pull the slider back.
  if (hand.busy || data.heard < hand.sent) return;
  moveTo(data.step);
  clearTimeout(hand.timer);
  if (data.putOff) hand.askAgainLater();
}

function buildSlider(root, data) {
  const line = add(root, "label", { className: "slider" });
  add(line, "span", { textContent: "Smoothing" });
  const input = add(line, "input", { type: "range", max: data.labels.length - 1, ariaLabel: "Smoothing λ" });
  const output = add(line, "output", { ariaHidden: "true" });
  const hand = { sent: data.heard, busy: false, byKey: false, timer: 0 };

  const tell = () => {
    if (!hand.send || !root.isConnected) return;
    hand.send({ step: lambda.step, serial: ++hand.sent });
    hand.askAgainLater(); // An answer calls this off.
  };
  hand.askAgainLater = () => (hand.timer = setTimeout(tell, RETRY * (0.5 + Math.random())));
  const rest = () => {
    if (!hand.busy) return;
    clearTimeout(hand.timer);
    hand.busy = false;
    tell();
  };
  input.onkeydown = input.onpointerdown = ({ type }) => {
    hand.byKey = type === "keydown";
  };
  input.oninput = () => {
    clearTimeout(hand.timer);
    hand.busy = true;
    moveTo(input.valueAsNumber);
  };
  input.onchange = () => {
    clearTimeout(hand.timer);
    hand.timer = setTimeout(rest, hand.byKey ? KEY_REST : 0);
  };
  // A drag that ends where it began fires no change.
  input.onpointerup = input.onpointercancel = input.onblur = () => setTimeout(rest);

  follow(root, (step) => {
    input.value = step;
    output.textContent = input.ariaValueText = `λ = ${data.labels[step]}`;
    document.querySelectorAll(".js-plotly-plot").forEach(moveMark);
  });
  return hand;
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
