import { classNames, clipped, fill, html, onDrag, percent, setAttributes, svg } from "./dom.js";
import { formatValue } from "./format.js";
import { scoreAxis } from "./slider.js";
import { defineView } from "./view.js";

/**
 * @typedef {object} Bars
 * @property {number[]} edges
 * @property {number[]} positives
 * @property {number[]} negatives
 * @property {number} positive_zoom
 * @property {number} negative_zoom
 *
 * @typedef {object} HistogramSpec
 * @property {string} positive
 * @property {string} negative
 * @property {boolean} hasNegatives
 * @property {AxisSpec | null} axis
 * @property {Bars} [bars]
 * @property {{positives: number[][], negatives: number[][], radius: number}} [dots]
 */

/**
 * Every bar of both classes, in the colours of one side of the threshold.
 * @param {Bars} bars
 * @param {Cell[]} cells the negatives' and the positives' outcome on that side
 */
function barLayer({ edges, positives, negatives }, [above, below]) {
  /** @type {(cell: Cell, heights: number[], direction: number) => SVGElement} */
  const side = (cell, heights, direction) => {
    const shapes = heights.map((height, bar) => {
      const gap = Math.min(0.01, 0.05 * (edges[bar + 1] - edges[bar]));
      // One case among thousands still shows.
      const length = height ? direction * Math.max(height, 0.015) : 0;
      return `M${edges[bar] + gap},0v${length}H${edges[bar + 1] - gap}V0`;
    });
    return svg("path", { d: shapes.join(""), "data-outcome": cell });
  };
  const frame = { viewBox: "0 -1.2 1 2.4", preserveAspectRatio: "none", class: "it-layer" };
  return svg("svg", frame, side(above, negatives, -1), side(below, positives, 1));
}

/**
 * @param {number[][]} dots places and heights, from the lowest key up
 * @param {number} direction
 * @param {number} radius
 */
function dotMarks(dots, direction, radius) {
  return dots.map(([place, height]) =>
    svg("circle", { cx: percent(place), cy: percent(0.5 + (direction * height) / 2.8), r: radius }),
  );
}

/**
 * The edge whose labels have too little room, and whether they have none.
 * @param {number} place
 */
function nearEdge(place) {
  if (place > 0.86) return place > 0.97 ? "right edge" : "right";
  return place < 0.1 ? (place < 0.03 ? "left edge" : "left") : "";
}

defineView("histogram", (view) => {
  const { hub } = view;
  const surface = html("div", { class: "it-surface", role: "img" });
  const cut = html("div", { class: "it-cut" });
  /** @type {SVGElement[]} */
  let layers = [];
  /** @type {[SVGElement[], string, Cell, Cell][]} Marks, their cut, and the outcome either side. */
  let cases = [];
  onDrag(surface, () => view.dragAlongScores());

  /** @type {(side: string, word: string, cells: Cell[], hasNegatives: boolean) => HTMLElement} */
  const sideLabels = (side, word, cells, hasNegatives) =>
    html(
      "div",
      { class: `it-side it-${side}` },
      html("span", {}, side === "left" ? `← ${word}` : `${word} →`),
      ...cells.map((cell) =>
        html("b", { "data-text": cell }, (hasNegatives || cell !== "tn") && cell.toUpperCase()),
      ),
    );

  return {
    /** @param {HistogramSpec} spec */
    update({ bars, dots, positive, negative, hasNegatives, axis }) {
      /** @type {[string, Cell[]][]} */
      const sides = [
        ["passed", ["tn", "fn"]],
        ["flagged", ["fp", "tp"]],
      ];
      const [left, right] = hub.stops.lowerIsPositive ? sides.reverse() : sides;
      layers = bars ? [barLayer(bars, left[1]), barLayer(bars, right[1])] : [];
      cases = dots
        ? [
            [dotMarks(dots.negatives, -1, dots.radius), "passedNegatives", "tn", "fp"],
            [dotMarks(dots.positives, 1, dots.radius), "passedPositives", "fn", "tp"],
          ]
        : [];
      const marks = svg("svg", { class: "it-layer it-dots" }, ...cases.flatMap(([own]) => own));
      const zooms = [bars?.negative_zoom ?? 1, bars?.positive_zoom ?? 1].map((zoom, half) => {
        const text = `${[negative, positive][half]} bars ×${formatValue(zoom, "count")}`;
        return zoom > 1 && clipped(text, `it-zoom it-half-${half}`);
      });
      fill(
        cut,
        sideLabels("left", ...left, hasNegatives),
        sideLabels("right", ...right, hasNegatives),
      );
      fill(surface, ...layers, marks, ...zooms, cut);
      surface.ariaLabel = `Scores of ${negative} above the axis and of ${positive} below it`;
      const names = [negative, positive].map((name) => ["actually", name]);
      const chart = html("div", { class: "it-chart" }, classNames("row", names), surface);
      fill(view.body, chart, axis && scoreAxis(axis));
    },
    draw(row) {
      setAttributes(surface, { "data-among": hub.highlight?.among.join(" ") ?? "tp fp fn tn" });
      if (!row) return;
      const place = row.number("place");
      cut.style.left = percent(place);
      setAttributes(cut, { "data-near": nearEdge(place) });
      if (layers.length) {
        layers[0].style.clipPath = `inset(0 ${percent(1 - place)} 0 0)`;
        layers[1].style.clipPath = `inset(0 0 0 ${percent(place)})`;
      }
      for (const [marks, column, passed, flagged] of cases) {
        const firstFlagged = row.number(column);
        marks.forEach((mark, rank) => {
          const outcome = rank < firstFlagged ? passed : flagged;
          if (mark.dataset.outcome !== outcome) mark.dataset.outcome = outcome;
        });
      }
    },
  };
});
