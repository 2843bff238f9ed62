import { button, fill, html, numberBox, opener } from "./dom.js";
import { defineView } from "./view.js";

/**
 * @typedef {object} AssumptionsSpec
 * @property {{cell: Cell, name: string, isFixed: boolean, text: string}[]} costs
 * @property {number | null} prevalence in percent; null for data that has none
 * @property {boolean} isAssumed
 */

defineView("assumptions", (view) => {
  const costs = html("div", { class: "it-line" });
  /** @type {Map<Cell, ReturnType<typeof numberBox>>} */
  const prices = new Map();
  /** @type {string | null} The prevalence to send next. While one is under way, only the last waits. */
  let wanted = null;
  let isSending = false;

  /** @param {string} text */
  async function assume(text) {
    wanted = text;
    if (isSending) return;
    isSending = true;
    while (wanted !== null) {
      const sending = view.request("prevalence", { text: wanted });
      wanted = null;
      await sending;
    }
    isSending = false;
  }

  const share = numberBox("Prevalence in percent", assume);
  // In log odds, so that 0.1% is as easy to reach as 50%.
  const range = html("input", {
    type: "range",
    min: -9.2,
    max: 4.6,
    step: 0.1,
    "aria-label": "Prevalence",
  });
  range.oninput = () => assume((100 / (1 + Math.exp(-range.valueAsNumber))).toPrecision(2));
  const reset = button("As in the data", () => assume(""));
  const lead = (/** @type {string} */ text) => html("span", { class: "it-lead" }, text);
  const prevalence = html(
    "div",
    { class: "it-line" },
    lead("Prevalence"),
    share.input,
    "%",
    range,
    reset,
  );
  const panel = html("div", { class: "it-panel" }, costs, prevalence);
  const toggle = opener("Costs", panel);
  fill(view.body, toggle, panel);

  /** @param {AssumptionsSpec["costs"][number]} cost */
  function priceField({ cell, name }) {
    const box = numberBox(`Cost of a ${name}`, (text) => view.request("cost", { cell, text }));
    prices.set(cell, box);
    return html("label", {}, name, box.input);
  }

  return {
    /** @param {AssumptionsSpec} spec */
    update(spec) {
      if (!prices.size) fill(costs, lead("Cost of a"), ...spec.costs.map(priceField));
      for (const { cell, isFixed, text } of spec.costs) {
        const box = prices.get(cell);
        box?.show(text);
        box?.input.toggleAttribute("disabled", !isFixed);
      }
      prevalence.hidden = spec.prevalence === null;
      toggle.textContent = prevalence.hidden ? "Costs" : "Costs and prevalence";
      reset.disabled = !spec.isAssumed;
      if (spec.prevalence === null) return;
      share.show(String(spec.prevalence));
      range.ariaValueText = `${spec.prevalence}%`;
      if (!range.matches(":active"))
        range.valueAsNumber = Math.log(spec.prevalence / (100 - spec.prevalence));
    },
  };
});
