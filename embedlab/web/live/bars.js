// A chart of paired bars: a fixed one, and under it one that follows λ.

/** A series is `{name, bars}`, and a bar `[text, value]` or `[text, value, low, high]`. */
function bars(root, data) {
  const chart = document.createElement("figure");
  chart.className = "bars";
  root.replaceChildren(chart);
  add(chart, "figcaption", { textContent: data.title });
  const legend = add(chart, "div", { className: "legend" });
  const groups = data.groups.map((textContent) => {
    const group = add(chart, "div", { className: "group" });
    add(group, "span", { textContent });
    return group;
  });

  // All steps share one scale, so that a bar's length follows its value.
  const ends = [data.fixed, ...data.steps].flatMap((each) => each?.bars.flatMap((bar) => bar.slice(1)) ?? []);
  const [least, most] = [Math.min(0, ...ends), Math.max(1e-9, ...ends)];
  const percent = (length) => `${(100 * length) / (most - least)}%`;
  const stretch = (element, from, to) => {
    element.style.left = percent(Math.min(from, to) - least);
    element.style.width = percent(Math.abs(to - from));
  };

  /** Add a series in this colour, and give the function that shows its values. */
  const addSeries = (colour) => {
    const name = add(legend, "span");
    const tracks = groups.map((group) => add(group, "div", { className: "track" }));
    for (const element of [name, ...tracks]) element.style.setProperty("--colour", colour);
    for (const track of tracks) {
      for (const className of ["bar", "interval", "value"]) add(track, "div", { className });
    }
    return (series) => {
      name.textContent = series.name;
      tracks.forEach((track, n) => {
        track.style.visibility = series.bars[n] ? "" : "hidden";
        const [text, value, low = value, high = value] = series.bars[n] ?? ["", 0];
        const [bar, interval, label] = track.children;
        stretch(bar, 0, value);
        stretch(interval, low, high);
        label.style.left = percent(Math.max(0, high) - least);
        label.textContent = text;
      });
    };
  };
  const [showFixed, showStep] = data.colours.map(addSeries);
  showFixed(data.fixed);
  follow(root, (step) => showStep(at(data.steps, step) ?? { name: notYet(step), bars: [] }));
}
