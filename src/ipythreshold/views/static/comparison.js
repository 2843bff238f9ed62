import { clipped, fill, html, menu, setText } from "./dom.js";
import { formatColumn, PENDING } from "./format.js";
import { swatch } from "./symbols.js";
import { defineView } from "./view.js";

/**
 * @typedef {SeriesSpec & {isFocus: boolean, isHidden: boolean, size: string, summaries: string[]}} NameSpec
 *
 * @typedef {object} ComparisonSpec
 * @property {NameSpec[]} names
 * @property {string} sizeLabel
 * @property {string[]} summaries
 * @property {{name: string, label: string, style: Style, hasGap: boolean}[]} metrics
 * @property {string} tie
 * @property {string[][]} ties
 */

defineView("comparison", (view) => {
  const { hub } = view;
  /** @type {[HTMLElement, (row: Row | null) => string][]} */
  let live = [];

  /**
   * @param {(row: Row | null) => string} read
   * @param {string} column
   */
  function liveCell(read, column) {
    const text = html("span", { class: "it-clipped" });
    live.push([text, read]);
    return html("td", { "data-column": column }, text);
  }

  /**
   * @param {NameSpec} name
   * @param {number} row
   */
  function legendEntry(name, row) {
    const face = [swatch(name), clipped(name.label)];
    if (hub.isOffline) return [html("span", { class: "it-key" }, ...face)];
    /** @type {HTMLInputElement} */
    const box = html("input", {
      type: "checkbox",
      checked: !name.isHidden,
      disabled: name.isFocus,
      "aria-label": `Show the curves of ${name.label}`,
      "data-key": `show ${row}`,
      onchange: () => view.request("show", { row, is_shown: box.checked }),
    });
    const focus = {
      type: "button",
      class: "it-key",
      "aria-pressed": String(name.isFocus),
      "data-key": `focus ${row}`,
      onclick: () => view.request("focus", { row }),
    };
    return [box, html("button", focus, ...face)];
  }

  return {
    /** @param {ComparisonSpec} spec */
    update({ names, sizeLabel, summaries, metrics, tie, ties }) {
      live = [];
      const lines = names.map((name, number) => {
        /** @param {Row | null} row */
        const threshold = (row) =>
          tie === "threshold" ? hub.threshold : (row?.text(`threshold ${number}`) ?? PENDING);
        return html(
          "tr",
          { class: name.isFocus && "it-active", "data-name": name.label },
          html(
            "th",
            { scope: "row" },
            html("div", { class: "it-entry" }, ...legendEntry(name, number)),
          ),
          html("td", {}, name.size),
          liveCell(threshold, "threshold"),
          ...metrics.map((metric, column) =>
            liveCell(
              (row) => formatColumn(row, `value ${number} ${column}`, metric.style),
              metric.name,
            ),
          ),
          ...name.summaries.map((text) => html("td", {}, text)),
        );
      });
      const gaps = metrics.map(({ name, hasGap }, column) => {
        const read = (/** @type {Row | null} */ row) =>
          hasGap ? formatColumn(row, `gap ${column}`, "percent").replace("%", " pts") : "";
        return liveCell(read, name);
      });
      const gapName = html("th", { scope: "row", colspan: 3 }, "Largest gap");
      const headings = [
        "Name",
        sizeLabel,
        "Threshold",
        ...metrics.map((m) => m.label),
        ...summaries,
      ];
      const sizeWidth = Math.max(100, ...names.map(({ size }) => 8 * size.length));
      const table = html(
        "table",
        { style: `--size-width:${sizeWidth}px;min-width:${sizeWidth + 80 * headings.length}px` },
        html(
          "thead",
          {},
          html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text))),
        ),
        html("tbody", {}, ...lines),
        metrics.some((metric) => metric.hasGap) &&
          html("tfoot", {}, html("tr", {}, gapName, ...gaps)),
      );
      const choice = hub.isOffline
        ? ties.find(([own]) => own === tie)?.[1]
        : menu("Compared at", ties, tie, (chosen) => view.request("tie", { tie: chosen }));
      const scroller = {
        class: "it-scroller",
        tabindex: 0,
        role: "group",
        "aria-label": "Comparison",
      };
      fill(
        view.body,
        html("div", { class: "it-line" }, "Compared at ", choice),
        html("div", scroller, table),
      );
    },
    draw(row) {
      for (const [cell, read] of live) setText(cell, read(row));
    },
  };
});
