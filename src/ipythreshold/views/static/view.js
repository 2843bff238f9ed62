import { html, setText } from "./dom.js";
import { unpack } from "./stops.js";

/** @import { Hub } from "./hub.js" */

/** @type {Map<string, (view: View) => Renderer<any>>} */
const kinds = new Map();

/**
 * Give the drawing code for the Python view with this `kind`.
 * @template Spec
 * @param {string} kind
 * @param {(view: View) => Renderer<Spec>} create
 */
export function defineView(kind, create) {
  kinds.set(kind, create);
}

/**
 * @param {Hub} hub
 * @param {Part} part
 */
export function mount(hub, part) {
  const view = new View(hub, part);
  hub.views.add(view);
  part.signal.addEventListener("abort", () => hub.views.delete(view));
}

const STEPS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };

/** One display of one view. */
export class View {
  /**
   * @param {Hub} hub
   * @param {Part} part
   */
  constructor(hub, { model, el, signal }) {
    const { kind, key } = model.get("content");
    this.hub = hub;
    this.el = el;
    this.signal = signal;
    /** @type {string} */
    this.key = key;
    this.version = 0;
    /** @type {Table} */
    this.table = { columns: {}, failures: [] };
    this.body = html("div", { class: "it-body" });
    this.message = "";
    this.alert = html("p", { class: "it-alert", role: "alert" });
    el.classList.add("it-part");
    // Keeps JupyterLab from taking arrow keys and letters as notebook commands.
    el.dataset.lmSuppressShortcuts = "true";
    el.append(this.body, this.alert);
    this.renderer = kinds.get(kind)?.(this);
    model.on("change:content", () => this.update(model.get("content")));
    this.update(model.get("content"));
  }

  /** @param {PackedTable & {version: number, spec: unknown}} content */
  update(content) {
    const focused = this.el.querySelector(":focus")?.getAttribute("data-key");
    this.version = content.version;
    this.table = unpack(content);
    this.renderer?.update(content.spec);
    for (const control of focused ? this.el.querySelectorAll("[data-key]") : []) {
      if (control instanceof HTMLElement && control.dataset.key === focused) control.focus();
    }
    this.draw();
  }

  /** Whether this view's columns belong to the hub's stops. They arrive in separate messages. */
  get isCurrent() {
    return this.version === this.hub.stops.version;
  }

  draw() {
    const { hub } = this;
    const { index, counted } = hub;
    const exact = counted.threshold === hub.threshold ? counted.rows : {};
    const own = index >= 0 ? this.table : exact[this.key];
    const shared = index >= 0 ? hub.stops : exact.shared;
    /** @param {string} name */
    const read = (name) => {
      const column = own.columns[name] ?? shared.columns[name];
      return column?.[column.length === 1 ? 0 : index];
    };
    const row = { number: (/** @type {string} */ name) => Number(read(name)), text: read };
    const isKnown = this.isCurrent && own && shared;
    this.renderer?.draw?.(isKnown ? /** @type {Row} */ (row) : null);
    this.el.classList.toggle("it-pending", !isKnown || hub.isChanging);
    setText(this.alert, [this.message, ...(own ?? this.table).failures].join(" ").trim());
  }

  /** Show a message below the view, or clear it. */
  tell(message = "") {
    this.message = message;
    this.draw();
  }

  /**
   * Ask the Python view's `_do_<action>`. Unless it only reads, every view shows as pending.
   * @param {string} action
   * @param {object} args
   */
  async request(action, args = {}, { onlyReads = false } = {}) {
    const { hub } = this;
    hub.report();
    if (!onlyReads) {
      hub.lastChange = hub.sent + 1;
      hub.clearMessages();
    }
    const answered = hub.send(this.key, action, args);
    hub.draw();
    const reply = await answered;
    this.tell(reply.error);
    return reply;
  }

  /**
   * Move the threshold by keyboard, as on a slider.
   * @param {KeyboardEvent} event
   */
  stepByKey(event) {
    const { stops, threshold } = this.hub;
    const page = Math.ceil(stops.last / 20);
    const far = stops.last + 1;
    /** @type {Record<string, number>} */
    const steps = { ...STEPS, PageUp: page, PageDown: -page, End: far, Home: -far };
    if (!(event.key in steps)) return;
    event.preventDefault();
    event.stopPropagation();
    this.hub.moveTo(stops.step(threshold, steps[event.key]), this);
    if (!event.repeat) this.hub.report();
  }

  /** A drag that moves the threshold along the score axis. */
  dragAlongScores() {
    return {
      move: (/** @type {number} */ place) => this.hub.moveTo(this.hub.stops.at(place), this),
      end: () => this.hub.report(),
    };
  }
}
