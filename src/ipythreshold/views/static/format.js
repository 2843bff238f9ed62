// The same styles as engine/words.py, which prints where there is no browser.

export const DASH = "–";
/** Stands for a number that the kernel has yet to count. */
export const PENDING = "…";

/** @type {Map<string, Intl.NumberFormat>} */
const formats = new Map();

/**
 * @param {number} value
 * @param {number} decimals
 * @param {"decimal" | "percent"} style
 */
function fixed(value, decimals, style = "decimal") {
  const key = style + decimals;
  const format =
    formats.get(key) ??
    new Intl.NumberFormat("en", {
      style,
      minimumFractionDigits: decimals,
      maximumFractionDigits: decimals,
      signDisplay: "negative",
    });
  formats.set(key, format);
  return format.format(value);
}

/**
 * How many decimals give so many significant digits, within limits.
 * @param {number} value
 * @param {number} digits
 * @param {number} least
 * @param {number} most
 */
function decimalsFor(value, digits, least, most) {
  const needed = value ? digits - 1 - Math.floor(Math.log10(Math.abs(value))) : 0;
  return Math.min(Math.max(needed, least), most);
}

/**
 * @param {number} value
 * @param {Style} style
 */
export function formatValue(value, style) {
  if (Number.isNaN(value)) return DASH;
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "-∞";
  if (style === "percent") {
    const margin = 100 * Math.min(Math.abs(value), Math.abs(1 - value));
    return fixed(value, decimalsFor(margin, value < 0.5 ? 2 : 1, 1, 10), "percent");
  }
  if (Math.abs(value) >= 1e21) return value.toExponential(3);
  if (style === "count") return fixed(value, value % 1 ? decimalsFor(value, 2, 1, 12) : 0);
  return fixed(
    value,
    Math.abs(value) >= 1 ? decimalsFor(value, 4, 0, 3) : decimalsFor(value, 2, 3, 12),
  );
}

/**
 * A column's value at the current threshold.
 * @param {Row | null} row
 * @param {string} column
 * @param {Style} style
 */
export function formatColumn(row, column, style) {
  return row ? formatValue(row.number(column), style) : PENDING;
}

/**
 * An interval of shares, in percent, with the decimals that its width calls for.
 * @param {number} low
 * @param {number} high
 */
export function formatInterval(low, high) {
  if (Number.isNaN(low + high)) return "";
  const decimals = decimalsFor((100 * (high - low)) / 3, 1, 0, 3);
  // Narrower than the last digit, it is rounded outwards so that it never looks zero wide.
  const isNarrow = high - low < 2e-5;
  const from = isNarrow ? Math.floor(1e5 * low) / 1e3 : 100 * low;
  const to = isNarrow ? Math.ceil(1e5 * high) / 1e3 : 100 * high;
  return `${fixed(from, decimals)}–${fixed(to, decimals)}`;
}
