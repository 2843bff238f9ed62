import { svg } from "./dom.js";

/** @type {Record<string, string>} */
const OUTLINES = {
  circle: "M-6,0a6,6 0 1 0 12,0a6,6 0 1 0-12,0",
  square: "M-5.3-5.3h10.6v10.6h-10.6z",
  triangle: "M0-7L7,5.5H-7z",
  diamond: "M0-7.3L7.3,0L0,7.3L-7.3,0z",
  down: "M0,7L7-5.5H-7z",
  cross: "M-2.6-6.8h5.2v4.2h4.2v5.2h-4.2v4.2h-5.2v-4.2h-4.2v-5.2h4.2z",
};

/**
 * A series' shape in its colour, centred on the origin.
 * @param {SeriesSpec} series
 */
export function symbol({ shape, colour }) {
  const style = colour && `color:${colour}`;
  return svg("path", { class: "it-symbol", d: OUTLINES[shape], style });
}

/** @param {SeriesSpec} series */
export function swatch(series) {
  const frame = { class: "it-swatch", viewBox: "-8 -8 16 16", "aria-hidden": "true" };
  return svg("svg", frame, symbol(series));
}
