import { clipped, fill, html, numberBox, setText } from "./dom.js";
import { formatColumn } from "./format.js";
import { defineView } from "./view.js";

/**
 * @typedef {object} RuleSpec
 * @property {string} positive
 * @property {string} score
 * @property {string} sign
 * @property {string} totals
 * @property {string | null} focus
 * @property {string[]} notes
 */

const LATE = "Waiting for Python. If the kernel has stopped, run this cell again.";

defineView("rule", (view) => {
  const { hub } = view;
  const box = numberBox("Threshold value", (typed) => {
    const text = typed.trim();
    const stop = hub.stops.find(text);
    view.tell();
    if (stop >= 0) hub.moveTo(stop, view);
    else if (hub.isOffline) snap(text);
    else if (text) hub.move(text, view);
    hub.report();
    view.draw();
  });
  const [before, after, totals] = [
    html("span"),
    html("span"),
    html("span", { class: "it-clipped" }),
  ];
  const sentence = html("div", { class: "it-sentence" }, before, box.input, after);
  const notes = html("ul", { class: "it-notes" });
  const late = html("span", { class: "it-late", role: "status" });
  let rest = "";
  fill(view.body, sentence, html("div", { class: "it-totals" }, totals), late, notes);

  /** @param {string} text */
  function snap(text) {
    const stop = hub.stops.nearestTo(text);
    hub.moveTo(stop, view);
    view.tell(
      stop < 0
        ? `“${text}” is not a number. Type one such as 0.5.`
        : `This page has no kernel to count at ${text}, so it moved to the nearest exact stop, ${hub.threshold}.`,
    );
  }

  return {
    /** @param {RuleSpec} spec */
    update(spec) {
      const [positive, score] = [spec.positive, spec.score].map((name) => clipped(name, "it-name"));
      fill(before, "Flag as ", positive, " when ", score, ` ${spec.sign}`);
      fill(after, spec.focus && "in ", spec.focus && clipped(spec.focus, "it-name"));
      fill(notes, ...spec.notes.map((note) => html("li", {}, note)));
      rest = totals.title = spec.totals;
    },
    draw(row) {
      box.show(hub.threshold);
      // Wide enough for every stop, so that nothing beside it moves during a drag.
      const longest = Math.max(hub.stops.longestLabel, Math.min(hub.threshold.length, 24));
      box.input.style.width = `${longest + 0.5}ch`;
      setText(totals, `${formatColumn(row, "flagged", "count")} ${rest}`);
      setText(late, hub.isKernelLate ? LATE : "");
    },
  };
});
