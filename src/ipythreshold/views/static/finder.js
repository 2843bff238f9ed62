import { button, fill, html, menu, opener } from "./dom.js";
import { defineView } from "./view.js";

/**
 * @typedef {[string, boolean, string]} Limit a metric, whether it is a floor, and the typed value
 *
 * @typedef {object} FinderSpec
 * @property {{name: string, label: string, aim: string, isPercent: boolean}[]} metrics
 * @property {{label: string, metric: string, limits: Limit[]}[]} ready
 * @property {{reason: string, figures: (string | null)[][], remark: string | null} | null} result
 */

const SIDES = [
  ["floor", "at least"],
  ["ceiling", "at most"],
];

defineView("finder", (view) => {
  const [form, outcome] = [html("div", { class: "it-form" }), html("div", { role: "status" })];
  const checking = html("div", { class: "it-line" });
  const panel = html("div", { class: "it-panel" }, form, outcome, checking);
  /** @type {FinderSpec} */
  let spec;
  let metric = "";
  /** @type {Limit[]} */
  let limits = [];
  let offered = "";
  /** @type {HTMLProgressElement | null} The bar of the check that is running. */
  let running = null;
  fill(view.body, opener("Find a threshold", panel), panel);

  async function find() {
    stopCheck();
    const { error } = await view.request("find", { metric, limits });
    outcome.hidden = Boolean(error);
    if (error) fill(checking);
    else await check();
  }

  /** The browser asks for one short step at a time, so that stopping is not asking again. */
  async function check() {
    const bar = html("progress", { value: 0, "aria-label": "Held-out check" });
    running = bar;
    fill(checking, "Checking on held-out cases", bar, button("Stop", stopCheck));
    while (running === bar && !view.signal.aborted) {
      const { result } = await view.request("check", {}, { onlyReads: true });
      if (result == null) break;
      bar.value = result;
    }
    if (running === bar) stopCheck();
  }

  function stopCheck() {
    running = null;
    const isUnchecked = spec.result && !spec.result.remark;
    fill(checking, isUnchecked && button("Check on held-out cases", check));
  }

  /**
   * @param {Limit} limit
   * @param {number} number
   */
  function limitLine(limit, number) {
    const name = `Limit ${number + 1}`;
    const unit = html("span", { class: "it-unit" });
    const choose = (/** @type {string} */ chosen) => {
      limit[0] = chosen;
      fill(unit, spec.metrics.find((own) => own.name === chosen)?.isPercent && "%");
    };
    const value = html("input", { type: "text", value: limit[2], "aria-label": `${name} value` });
    value.oninput = () => limit.splice(2, 1, value.value);
    value.onkeydown = ({ key }) => {
      if (key === "Enter") find();
    };
    choose(limit[0]);
    return html(
      "div",
      { class: "it-line" },
      html("span", { class: "it-lead" }, number ? "and" : "with"),
      menu(
        `${name} metric`,
        spec.metrics.map((own) => [own.name, own.label]),
        limit[0],
        choose,
      ),
      menu(`${name} side`, SIDES, SIDES[limit[1] ? 0 : 1][0], (side) =>
        limit.splice(1, 1, side === "floor"),
      ),
      value,
      unit,
      button("×", () => showForm(limits.filter((own) => own !== limit)), {
        class: "it-icon",
        "aria-label": `Remove limit ${number + 1}`,
      }),
    );
  }

  /** @param {Limit[]} shown */
  function showForm(shown) {
    const hadFocus = form.contains(document.activeElement);
    limits = shown;
    const ready = spec.ready.map((goal) =>
      button(goal.label, () => {
        metric = goal.metric;
        showForm(structuredClone(goal.limits));
        find();
      }),
    );
    const aim = menu(
      "Metric to optimise",
      spec.metrics.map((own) => [own.name, own.aim]),
      metric,
      (chosen) => {
        metric = chosen;
      },
    );
    const add = button("Add a limit", () => showForm([...limits, ["recall", true, "90"]]));
    fill(
      form,
      html("div", { class: "it-line" }, ...ready),
      html("div", { class: "it-line" }, html("span", { class: "it-lead" }, "Seek the"), aim),
      ...limits.map(limitLine),
      html(
        "div",
        { class: "it-line" },
        button("Find", find, { class: "it-button it-primary" }),
        add,
      ),
    );
    if (hadFocus) add.focus();
  }

  /** @param {NonNullable<FinderSpec["result"]>} result */
  function explanation({ reason, figures, remark }) {
    /** @type {(tag: "th" | "td", texts: (string | null)[]) => HTMLElement} */
    const line = (tag, texts) => html("tr", {}, ...texts.map((text) => html(tag, {}, text)));
    const headings = line("th", ["Metric", "Tuned here", "Held out"]);
    const table = html(
      "table",
      { class: "it-figures" },
      headings,
      ...figures.map((own) => line("td", own)),
    );
    return [html("p", {}, reason), table, remark && html("p", { class: "it-muted" }, remark)];
  }

  return {
    /** @param {FinderSpec} next */
    update(next) {
      spec = next;
      const names = spec.metrics.map((own) => own.name);
      if (offered !== names.join()) {
        offered = names.join();
        metric = names.includes("cost") ? "cost" : names.includes(metric) ? metric : "f1";
        showForm(limits.filter(([name]) => names.includes(name)));
      }
      outcome.hidden = false;
      fill(outcome, ...(spec.result ? explanation(spec.result) : []));
      if (!running) stopCheck();
    },
  };
});
