import { clamp, clipped, fill, html, onDrag, percent, setAttributes, setText, svg } from "./dom.js";
import { plotControls } from "./plot_controls.js";
import { swatch, symbol } from "./symbols.js";
import { defineView } from "./view.js";

/** @import { ControlsSpec } from "./plot_controls.js" */

/**
 * @typedef {object} PlotSpec
 * @property {string} name
 * @property {string} title
 * @property {string} caption
 * @property {string} figure
 * @property {["x" | "y", number, number] | null} region
 * @property {[string, number, number, boolean][]} labels text, x, y, and whether it has a dot
 * @property {(SeriesSpec & {isMain: boolean})[]} markers
 */

/**
 * A group whose origin is a place in the plot, at any size of the plot.
 * @param {number} x
 * @param {number} y
 * @param {...(SVGElement | false)} children
 */
function pinned(x, y, ...children) {
  return svg("svg", { x: percent(x), y: percent(1 - y), class: "it-pinned" }, ...children);
}

/** @param {NonNullable<PlotSpec["region"]>} region */
function shade([side, low, high]) {
  const [start, length] = [percent(side === "x" ? low : 1 - high), percent(high - low)];
  const box =
    side === "x"
      ? { x: start, width: length, height: "100%" }
      : { y: start, height: length, width: "100%" };
  return svg("rect", { class: "it-region", ...box });
}

defineView("plot", (view) => {
  const { hub } = view;
  const heading = html("div", { class: "it-heading" });
  const surface = svg("svg", { class: "it-surface", tabindex: 0, role: "group" });
  const [across, up] = [svg("line", { class: "it-guide" }), svg("line", { class: "it-guide" })];
  const trace = svg("path", { class: "it-trace" });
  const tracing = svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, trace);
  const remark = svg("text", { class: "it-remark" });
  const controls = plotControls(view, surface);
  /** @type {SVGElement[]} */
  let points = [];
  let isCurve = true;
  fill(view.body, heading, surface);

  /** The columns of the marker that is dragged, which is drawn last. */
  const path = () =>
    ["x", "y"].map(
      (side) => /** @type {Float32Array} */ (view.table.columns[`${side} ${points.length - 1}`]),
    );

  function dragAlongCurve() {
    const { width, height } = surface.getBoundingClientRect();
    // A point off the scale can be reached, but any that shows is nearer.
    const reach = (/** @type {number} */ place) => Math.min(1.04, Math.max(-0.04, place));
    return {
      /** @type {(x: number, y: number) => void} */
      move(x, y) {
        if (!view.isCurrent) return;
        const [xs, ys] = path();
        const distance = (/** @type {number} */ stop) =>
          Math.hypot(width * (reach(xs[stop]) - x), isCurve ? height * (reach(ys[stop]) - y) : 0);
        hub.moveTo(hub.stops.cheapest(distance), view);
      },
      end: () => hub.report(),
    };
  }

  onDrag(surface, (press) => (!hub.isOffline && controls.zoomDrag(press)) || dragAlongCurve());
  surface.onkeydown = (event) => view.stepByKey(event);

  /** The part of the curve that a sweep from flagging nothing has covered so far. */
  function traced() {
    const [xs, ys] = path();
    const [first, last] = hub.stops.lowerIsPositive ? [0, hub.index] : [hub.index, hub.stops.last];
    const corners = [];
    for (let stop = first; stop <= last; stop++) {
      if (!Number.isNaN(clamp(xs[stop]) + clamp(ys[stop])))
        corners.push([clamp(xs[stop]), 1 - clamp(ys[stop])]);
    }
    if (!hub.stops.lowerIsPositive) corners.reverse();
    const isStepped = view.el.dataset.plot === "pr";
    return corners
      .map(([x, y], i) => (i ? (isStepped ? `V${y}H${x}` : `L${x},${y}`) : `M${x},${y}`))
      .join("");
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {boolean} isOffScale
   */
  function drawGuides(x, y, isOffScale) {
    const [left, top] = [percent(x), percent(1 - y)];
    if (isCurve) setAttributes(across, { x1: 0, x2: left, y1: top, y2: top });
    setAttributes(up, { x1: left, x2: left, y1: isCurve ? top : 0, y2: "100%" });
    setText(remark, isOffScale ? "off the scale" : "");
    if (!isOffScale) return;
    const offset = { dx: x > 0.5 ? -11 : 11, dy: y > 0.5 ? 16 : -9 };
    setAttributes(remark, { x: left, y: top, ...offset, "text-anchor": x > 0.5 ? "end" : "start" });
  }

  return {
    /** @param {PlotSpec & ControlsSpec} spec */
    update({ name, title, caption, figure, region, labels, markers, ...options }) {
      isCurve = name !== "metric";
      view.el.dataset.plot = name;
      const legend = title
        ? []
        : markers.map((one) => html("span", { class: "it-key" }, swatch(one), clipped(one.label)));
      fill(
        heading,
        title && clipped(title, "it-title"),
        ...legend,
        html("span", { class: "it-caption" }, clipped(caption), clipped(figure, "it-figure")),
      );
      if (!hub.isOffline) {
        controls.update(options, title || "Metrics");
        if (!controls.elements[0].parentNode) view.body.append(...controls.elements);
      }
      points = markers.map((marker) => {
        const shape = symbol(marker);
        setAttributes(shape, { [marker.isMain ? "data-point" : "data-other-point"]: name });
        shape.append(svg("title", {}, marker.label));
        return pinned(0, 0, shape);
      });
      const notes = labels.map(([text, x, y, hasDot]) =>
        pinned(
          x,
          y,
          hasDot && svg("circle", { r: 3 }),
          svg("text", { x: 6, y: name === "roc" ? 12 : -5 }, text),
        ),
      );
      fill(surface, region && shade(region), ...notes, tracing, across, up, remark, ...points);
      surface.ariaLabel = `${title || "Metrics"} plot. Drag or use the arrow keys to move the threshold.`;
    },
    draw(row) {
      const isTracing = hub.isTracing && isCurve && view.isCurrent && hub.index >= 0;
      view.el.classList.toggle("it-tracing", isTracing);
      if (isTracing) trace.setAttribute("d", traced());
      points.forEach((point, number) => {
        const [x, y] = ["x", "y"].map((side) => row?.number(`${side} ${number}`) ?? Number.NaN);
        const isDefined = !Number.isNaN(x) && !Number.isNaN(y);
        const isOffScale = isDefined && Math.hypot(x - clamp(x), y - clamp(y)) > 1e-6;
        point.style.visibility = isDefined ? "" : "hidden";
        point.classList.toggle("it-off-scale", isOffScale);
        if (isDefined) setAttributes(point, { x: percent(clamp(x)), y: percent(1 - clamp(y)) });
        if (number < points.length - 1) return;
        const hasGuides = isCurve ? isDefined : !Number.isNaN(x);
        surface.classList.toggle("it-unguided", !hasGuides);
        if (hasGuides) drawGuides(clamp(x), clamp(y || 0), isOffScale);
      });
    },
  };
});
