import { classNames, clipped, fill, html, setAttributes, setText } from "./dom.js";
import { formatColumn, formatValue } from "./format.js";
import { defineView } from "./view.js";

/**
 * @typedef {object} CellSpec
 * @property {Cell} cell
 * @property {string} name
 * @property {boolean} isCounted
 * @property {Style} [style] its rate's, if it has one
 * @property {string} [of] the words after the rate
 *
 * @typedef {object} MatrixSpec
 * @property {string[][]} rows
 * @property {string[][]} columns
 * @property {CellSpec[]} cells
 * @property {number} largest
 * @property {boolean} isWhole
 * @property {boolean} hasCost
 */

defineView("matrix", (view) => {
  const { hub } = view;
  /** @type {ReturnType<typeof tile>[]} */
  let tiles = [];

  /**
   * @param {CellSpec} spec
   * @param {boolean} hasCost
   */
  function tile({ cell, name, isCounted, style, of = "" }, hasCost) {
    const count = html("span", { class: "it-count", "data-cell": cell });
    const [rate, cost] = [clipped(of, "it-rate"), html("span", { class: "it-cost it-clipped" })];
    const list = () => {
      hub.listed = hub.listed === cell ? null : cell;
      hub.draw();
    };
    const canList = isCounted && !hub.isOffline;
    const clickable = { type: "button", title: "List these rows", "data-key": cell, onclick: list };
    const element = html(
      canList ? "button" : "div",
      { class: "it-tile", "data-outcome": isCounted ? cell : "none", ...(canList && clickable) },
      count,
      html("span", { class: "it-clipped" }, `${cell.toUpperCase()} · ${name}`),
      rate,
      hasCost && isCounted && cost,
    );
    /** @param {Row | null} row */
    const draw = (row) => {
      setText(count, formatColumn(row, cell, "count"));
      if (style) setText(rate, `${formatColumn(row, `rate ${cell}`, style)} ${of}`);
      if (hasCost) setText(cost, `cost ${formatColumn(row, `cost ${cell}`, "count")}`);
      const used = hub.highlight?.cells;
      setAttributes(element, { "data-use": used ? (used.includes(cell) ? "used" : "unused") : "" });
      if (canList) setAttributes(element, { "aria-pressed": hub.listed === cell });
    };
    return { element, draw };
  }

  /** The length of the longest "cost …" line. */
  function costDigits() {
    const costs = Object.entries(view.table.columns).filter(([name]) => name.startsWith("cost"));
    const largest = Math.max(
      0,
      ...costs.map(([, all]) => Math.max(...Array.from(all, Number).map(Math.abs))),
    );
    return formatValue(Math.ceil(largest), "count").length + 7;
  }

  return {
    /** @param {MatrixSpec} spec */
    update({ rows, columns, cells, largest, isWhole, hasCost }) {
      tiles = cells.map((cell) => tile(cell, hasCost));
      // The size suits the largest count there can be, so it stays the same during a drag.
      const digits = formatValue(Math.ceil(largest), "count").length + (isWhole ? 0 : 2);
      fill(
        view.body,
        classNames("column", columns),
        classNames("row", rows),
        html(
          "div",
          {
            class: "it-tiles",
            role: "group",
            "aria-label": "Confusion matrix",
            style: `--digits:${digits};--cost-digits:${costDigits()}`,
          },
          ...tiles.map(({ element }) => element),
        ),
      );
    },
    draw(row) {
      for (const { draw } of tiles) draw(row);
    },
  };
});
