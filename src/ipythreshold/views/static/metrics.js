import { clipped, fill, html, setText } from "./dom.js";
import { formatColumn, formatInterval } from "./format.js";
import { defineView } from "./view.js";

/**
 * @typedef {object} MetricSpec
 * @property {string} name
 * @property {string} label
 * @property {Style} style
 * @property {string} formula
 * @property {Cell[]} cells
 * @property {Cell[]} among
 * @property {string} reason
 * @property {boolean} hasInterval
 */

/**
 * A formula, then the same with the live counts; or why it has no value.
 * @param {MetricSpec} metric
 * @param {boolean} isUndefined
 * @param {Row | null} row
 */
function workings({ label, formula, reason }, isUndefined, row) {
  if (isUndefined) return `${label} is undefined: ${reason}.`;
  const counts = formula.replace(/\b(TP|FP|FN|TN)\b/g, (cell) =>
    formatColumn(row, cell.toLowerCase(), "count"),
  );
  // An amount summed over rows does not follow from the counts.
  return formula.includes(" of each ") ? formula : `${formula}\n= ${counts}`;
}

defineView("metrics", (view) => {
  const { hub } = view;
  const footer = html("div", { class: "it-workings" });
  /** @type {ReturnType<typeof metricLine>[]} */
  let lines = [];
  let [pointed, focused] = [-1, -1];

  /**
   * @param {MetricSpec} metric
   * @param {number} number
   */
  function metricLine(metric, number) {
    const value = html("td", { class: "it-value", "data-metric": metric.name });
    const interval = html("td", { class: "it-interval" });
    const element = html(
      "tr",
      {
        tabindex: 0,
        "data-key": number,
        onpointerenter: () => select(number, focused),
        onpointerleave: () => select(-1, focused),
        onfocus: () => select(-1, number),
        onblur: () => select(pointed, -1),
      },
      html("th", { scope: "row" }, clipped(metric.label)),
      value,
      interval,
    );
    return { metric, element, value, interval };
  }

  /**
   * @param {number} underPointer
   * @param {number} withFocus
   */
  function select(underPointer, withFocus) {
    [pointed, focused] = [underPointer, withFocus];
    hub.highlight = (lines[pointed] ?? lines[focused])?.metric ?? null;
    hub.draw();
  }

  /**
   * Room for the longest interval, so that the values stay put during a drag.
   * @param {MetricSpec[]} metrics
   */
  function intervalWidth(metrics) {
    const lengths = metrics.flatMap((_, number) => {
      const [low, high] = ["low", "high"].map(
        (end) => /** @type {Float32Array} */ (view.table.columns[`${end} ${number}`] ?? []),
      );
      // The narrowest intervals, which need the most digits, are at the ends.
      const stops = [0, 1, low.length >> 1, low.length - 2, low.length - 1];
      return stops.map((stop) => formatInterval(low[stop], high[stop]).length);
    });
    return Math.max(...lengths) ? `${6.4 * Math.max(9, ...lengths)}px` : "0px";
  }

  return {
    /** @param {{metrics: MetricSpec[]}} spec */
    update({ metrics }) {
      lines = metrics.map(metricLine);
      const hasIntervals = metrics.some((metric) => metric.hasInterval);
      const hidden = (/** @type {string} */ text) => html("span", { class: "it-unseen" }, text);
      const headings = [
        hidden("Metric"),
        hidden("Value"),
        hasIntervals ? "95% CI" : hidden("Interval"),
      ];
      const table = html(
        "table",
        { style: `--lines:${lines.length};--interval-width:${intervalWidth(metrics)}` },
        html(
          "thead",
          {},
          html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text))),
        ),
        html("tbody", {}, ...lines.map(({ element }) => element)),
      );
      fill(view.body, table, footer);
    },
    draw(row) {
      const active = lines[pointed] ?? lines[focused];
      let text = "";
      lines.forEach((line, number) => {
        const { metric, element, value, interval } = line;
        const isUndefined = Number.isNaN(row?.number(`value ${number}`));
        setText(value, formatColumn(row, `value ${number}`, metric.style));
        const ends =
          row && formatInterval(row.number(`low ${number}`), row.number(`high ${number}`));
        setText(interval, ends ?? "");
        element.classList.toggle("it-active", line === active);
        if (active ? line === active : isUndefined && !text)
          text = workings(metric, isUndefined, row);
      });
      setText(footer, text);
    },
  };
});
