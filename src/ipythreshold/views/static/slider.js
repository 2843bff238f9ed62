import { fill, html, percent, setAttributes } from "./dom.js";
import { defineView } from "./view.js";

/**
 * The ticks and the name of the score axis.
 * @param {AxisSpec} axis
 */
export function scoreAxis(axis) {
  /** @param {"wide" | "narrow"} width */
  const ticks = (width) =>
    html(
      "div",
      { class: `it-ticks it-${width}` },
      ...axis[width].map(([place, text]) =>
        html("span", { style: `left:${percent(place)}` }, text),
      ),
    );
  const name = html("div", { class: "it-axis-name it-clipped" }, axis.label);
  return html(
    "div",
    { class: "it-axis", "aria-hidden": "true" },
    ticks("wide"),
    ticks("narrow"),
    name,
  );
}

defineView("slider", (view) => {
  const { hub } = view;
  /** @type {{track: NoUiSlider, handle: Element} | undefined} */
  let slider;
  let steps = 1;
  let place = 0;

  /** The ipywidgets slider comes before this view in their box, so it is there once this is. */
  function connect() {
    const widget = view.el.parentElement?.querySelector(":scope > .widget-slider");
    const target = widget?.querySelector(".noUi-target");
    const handle = target?.querySelector("[role=slider]");
    if (!(widget instanceof HTMLElement) || !target || !handle) return;
    watcher.disconnect();
    const { noUiSlider: track } = /** @type {Element & {noUiSlider: NoUiSlider}} */ (target);
    slider = { track, handle };
    const drag = view.dragAlongScores();
    track.on("slide", ([value]) => {
      drag.move(value / steps);
      follow();
    });
    track.on("change", drag.end);
    // The widget's own value is stale after a reload, and never the truth.
    track.on("set", follow);
    widget.dataset.lmSuppressShortcuts = "true";
    widget.addEventListener("keydown", (event) => view.stepByKey(event), { capture: true });
    widget.addEventListener("pointerup", () => /** @type {HTMLElement} */ (handle).focus());
    handle.setAttribute("aria-label", "Threshold");
    follow();
  }

  function follow() {
    if (!slider) return;
    const value = Math.round(place * steps);
    if (slider.track.get() !== value) slider.track.set(value, false);
    setAttributes(slider.handle, { "aria-valuetext": hub.threshold });
  }

  const watcher = new ResizeObserver(connect);
  watcher.observe(view.el);
  view.signal.addEventListener("abort", () => watcher.disconnect());

  return {
    /** @param {{axis: AxisSpec, steps: number}} spec */
    update(spec) {
      steps = spec.steps;
      fill(view.body, scoreAxis(spec.axis));
    },
    draw(row) {
      place = row?.number("place") ?? place;
      follow();
    },
  };
});
