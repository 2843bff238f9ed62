import { Stops, unpack } from "./stops.js";

/** @import { View } from "./view.js" */

/** Milliseconds between reports during a drag, and the pause after which one always goes. */
const REPORT_EVERY = 50;
const REPORT_AFTER_PAUSE = 120;
const PATIENCE = 3000;

/** The browser's end of views/hub.py: where the threshold is, and what the kernel still owes. */
export class Hub {
  /**
   * @param {Model} model
   * @param {AbortSignal} signal
   */
  constructor(model, signal) {
    this.model = model;
    /** @type {boolean} */
    this.isOffline = model.get("offline");
    /** @type {Set<View>} */
    this.views = new Set();
    this.stops = new Stops(model.get("stops"));
    /** Counts every change of the stops or of their counts. */
    this.revision = 0;
    this.threshold = "";
    /** @type {{threshold: string, rows: Record<string, Table>}} */
    this.counted = { threshold: "", rows: {} };

    /** @type {{cells: Cell[], among: Cell[]} | null} What the metric under the pointer uses. */
    this.highlight = null;
    /** @type {Cell | null} The cell whose rows are listed. */
    this.listed = null;
    this.isTracing = false;
    this.isKernelLate = false;

    this.client = Math.random().toString(36).slice(2);
    this.sent = 0;
    this.acknowledged = 0;
    this.lastMove = 0;
    this.lastMoveTime = 0;
    this.lastChange = 0;
    /** @type {View | null} The view that made a move which the kernel has not been sent. */
    this.mover = null;
    /** @type {Map<string, (reply: Reply) => void>} */
    this.awaited = new Map();
    this.reportTimer = 0;
    this.patienceTimer = 0;

    model.on("change:stops", () => {
      this.stops = new Stops(model.get("stops"));
      this.revision++;
      this.clearMessages();
      this.takeAnswer();
    });
    model.on("change:answer", () => this.takeAnswer());
    model.on("msg:custom", (/** @type {Reply} */ reply) => {
      this.awaited.get(reply.id)?.(reply);
      this.awaited.delete(reply.id);
    });
    // Fired when the kernel restarts or the link drops. An empty request finds out which.
    model.on("comm_live_update", () => this.isOffline || this.send("", "", {}));
    signal.addEventListener("abort", () => {
      clearTimeout(this.reportTimer);
      clearTimeout(this.patienceTimer);
    });
    this.takeAnswer();
  }

  /** The current stop, or -1 between stops. */
  get index() {
    return this.stops.indexes.get(this.threshold) ?? -1;
  }

  /** Whether the kernel has yet to apply a change of costs, focus or the like. */
  get isChanging() {
    return this.acknowledged < this.lastChange;
  }

  get isSettled() {
    return !this.mover && this.acknowledged >= this.lastMove;
  }

  takeAnswer() {
    const { threshold, rows, acknowledged } = this.model.get("answer");
    const [client, number] = (acknowledged ?? "").split(":");
    if (client === this.client && Number(number) > this.acknowledged) {
      this.acknowledged = Number(number);
      this.watchKernel();
    }
    const tables = Object.entries(rows).map(([key, table]) => [key, unpack(table)]);
    this.counted = { threshold, rows: Object.fromEntries(tables) };
    if (this.isSettled) this.threshold = threshold;
    this.draw();
  }

  /** A refusal is out of date once something else has changed. */
  clearMessages() {
    for (const view of this.views) view.message = "";
  }

  draw() {
    for (const view of this.views) view.draw();
  }

  /**
   * Go to a stop. The page follows at once, and the kernel when it can.
   * @param {number} index
   * @param {View} mover
   */
  moveTo(index, mover) {
    if (index >= 0) this.move(this.stops.labels[index], mover);
  }

  /**
   * @param {string} threshold
   * @param {View} mover
   */
  move(threshold, mover) {
    if (threshold === this.threshold) return;
    this.threshold = threshold;
    this.mover = this.isOffline ? null : mover;
    // An observer that fails on every move would otherwise make its message flicker.
    const own = this.isOffline ? "" : mover.message;
    this.clearMessages();
    mover.message = own;
    this.draw();
    const isDue = performance.now() - this.lastMoveTime >= REPORT_EVERY;
    const delay = isDue && this.acknowledged >= this.lastMove ? 0 : REPORT_AFTER_PAUSE;
    clearTimeout(this.reportTimer);
    this.reportTimer = setTimeout(() => this.report(), delay);
  }

  /** Send the threshold now, if the kernel does not have it. */
  report() {
    const { mover } = this;
    if (!mover) return;
    this.mover = null;
    this.lastMove = this.sent + 1;
    this.lastMoveTime = performance.now();
    const move = { threshold: this.threshold, focus: this.stops.focus };
    this.send(mover.key, "move", move).then(({ error }) => mover.tell(error));
  }

  /**
   * @param {string} view its key
   * @param {string} action
   * @param {object} args
   * @returns {Promise<Reply>}
   */
  send(view, action, args) {
    const id = `${this.client}:${++this.sent}`;
    if (this.sent === this.acknowledged + 1) this.watchKernel();
    try {
      this.model.send({ id, view, action, arguments: args });
    } catch {
      // The kernel has been shut down. No answer comes, and the views say so.
    }
    return new Promise((resolve) => this.awaited.set(id, resolve));
  }

  watchKernel() {
    clearTimeout(this.patienceTimer);
    this.isKernelLate = false;
    if (this.acknowledged >= this.sent) return;
    this.patienceTimer = setTimeout(() => {
      this.isKernelLate = true;
      this.draw();
    }, PATIENCE);
  }
}
