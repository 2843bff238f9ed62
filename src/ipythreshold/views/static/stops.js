/**
 * @param {PackedTable} table
 * @returns {Table}
 */
export function unpack({ columns, failures = [] }) {
  const entries = Object.entries(columns).map(([name, [type, data]]) => {
    if (typeof data === "string") return [name, data.split(" ")];
    // A copy, because the view may be an unaligned part of a larger buffer.
    const bytes = data.buffer.slice(data.byteOffset, data.byteOffset + data.byteLength);
    return [name, type === "f4" ? new Float32Array(bytes) : new Float64Array(bytes)];
  });
  return { columns: Object.fromEntries(entries), failures };
}

const DECIMAL = /^[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf)$/i;

/**
 * A threshold's value, with every digit of a large integer; NaN if it is not plainly a number.
 * @param {string} text
 */
function thresholdValue(text) {
  if (/^-?\d{16,}$/.test(text)) return BigInt(text);
  return DECIMAL.test(text) ? Number(text.replace(/inf/i, "Infinity")) : Number.NaN;
}

/** The thresholds that dragging can reach, rising. Thresholds are text, so they are never rounded. */
export class Stops {
  /** @param {PackedTable & {version: number, focus: number, lowerIsPositive: boolean}} packed */
  constructor(packed) {
    this.version = packed.version;
    this.focus = packed.focus;
    this.lowerIsPositive = packed.lowerIsPositive;
    this.columns = unpack(packed).columns;
    this.labels = /** @type {string[]} */ (this.columns.threshold);
    this.places = /** @type {Float32Array} */ (this.columns.place);
    this.values = this.labels.map(thresholdValue);
    this.indexes = new Map(this.labels.map((label, index) => [label, index]));
    this.last = this.labels.length - 1;
    this.longestLabel = Math.max(4, ...this.labels.map((label) => label.length));
  }

  /**
   * The stop that typed text means, or -1.
   * @param {string} text
   */
  find(text) {
    return this.values.indexOf(thresholdValue(text));
  }

  /**
   * The stop so many steps from a threshold, which may lie between two stops.
   * @param {string} threshold
   * @param {number} steps
   */
  step(threshold, steps) {
    const value = thresholdValue(threshold);
    const next =
      steps > 0
        ? this.values.findIndex((stop) => stop > value)
        : this.values.findLastIndex((stop) => stop < value);
    return next < 0 ? -1 : Math.min(this.last, Math.max(0, next + steps - Math.sign(steps)));
  }

  /**
   * The stop nearest to typed text, or -1 if that is not a number.
   * @param {string} text
   */
  nearestTo(text) {
    const value = Number(thresholdValue(text));
    if (!Number.isFinite(value)) return value > 0 ? this.last : value < 0 ? 0 : -1;
    return this.cheapest((index) => Math.min(1e308, Math.abs(Number(this.values[index]) - value)));
  }

  /**
   * The stop at a place on the score axis. Of those under one pixel, the shortest decimal.
   * @param {number} place
   */
  at(place) {
    if (place <= 0 || place >= 1) return place <= 0 ? 0 : this.last;
    return this.cheapest((index) => {
      const distance = Math.abs(this.places[index] - place);
      return distance + (distance < 0.001 ? this.labels[index].length : 100);
    });
  }

  /** @param {(index: number) => number} cost */
  cheapest(cost) {
    let [best, least] = [-1, Number.POSITIVE_INFINITY];
    for (let index = 0; index <= this.last; index++) {
      const own = cost(index);
      if (own < least) [best, least] = [index, own];
    }
    return best;
  }
}
