import { button, fill, html } from "./dom.js";
import { defineView } from "./view.js";

/**
 * @typedef {object} Page
 * @property {string} title
 * @property {string} remarks
 * @property {string[]} header
 * @property {string[][]} rows
 * @property {number} page
 * @property {number} lastPage
 */

/** Milliseconds for which the threshold must rest before its rows are fetched again. */
const REST = 250;

defineView("rows", (view) => {
  const { hub } = view;
  let shown = "";
  let timer = 0;
  const wanted = () => (hub.listed ? `${hub.listed} ${hub.threshold} ${hub.revision}` : "");
  const close = () => {
    hub.listed = null;
    hub.draw();
  };
  view.signal.addEventListener("abort", () => clearTimeout(timer));

  /** @param {number} page */
  async function load(page) {
    const asked = wanted();
    view.body.classList.add("it-stale");
    const { result } = await view.request("page", { cell: hub.listed, page }, { onlyReads: true });
    if (asked !== wanted()) return view.tell();
    const focused = view.body.querySelector(":focus")?.ariaLabel;
    view.body.classList.remove("it-stale");
    fill(view.body, result && listing(result));
    for (const control of view.body.querySelectorAll("button")) {
      if (focused && control.ariaLabel === focused) control.focus();
    }
  }

  /** @param {Page} page */
  function listing({ title, remarks, header, rows, page, lastPage }) {
    /** @type {(face: string, label: string, act: () => void, disabled?: boolean) => HTMLElement} */
    const icon = (face, label, act, disabled) =>
      button(face, act, { "aria-label": label, disabled });
    const bar = html(
      "div",
      { class: "it-line" },
      html("b", {}, title),
      html("span", { class: "it-muted it-grow" }, remarks),
      icon("‹", "Previous page", () => load(page - 1), page === 0),
      icon("›", "Next page", () => load(page + 1), page === lastPage),
      icon("×", "Close the rows", close),
    );
    const table = html(
      "table",
      {},
      html(
        "thead",
        {},
        html("tr", {}, ...header.map((name) => html("th", { scope: "col" }, name))),
      ),
      html(
        "tbody",
        {},
        ...rows.map((row) => html("tr", {}, ...row.map((text) => html("td", {}, text)))),
      ),
    );
    const scroller = { class: "it-scroller", tabindex: 0, role: "group", "aria-label": "Rows" };
    return html("div", { class: "it-panel" }, bar, html("div", scroller, table));
  }

  return {
    update() {},
    draw() {
      if (wanted() === shown) return;
      const isSameCell = shown.startsWith(`${hub.listed} `);
      shown = wanted();
      clearTimeout(timer);
      view.body.classList.add("it-stale");
      if (shown) timer = setTimeout(() => load(0), isSameCell ? REST : 0);
      else [view.message, view.body.textContent] = ["", ""];
    },
  };
});
