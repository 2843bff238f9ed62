/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | Function>} Attributes */

/**
 * Strings become text nodes, so that nothing a user wrote is ever read as markup.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") Object.assign(element, { [name]: value });
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  return fill(element, ...children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function html(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Like `setText`, it touches only what differs, since it runs on every frame of a drag.
 * @param {Element} element
 * @param {Attributes} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
}

/**
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  const node = element.firstChild;
  if ((node?.nodeValue ?? "") === text) return;
  if (node && text) node.nodeValue = text;
  else element.textContent = text;
}

/**
 * A name that may be too long for its place, with the whole of it as a tooltip.
 * @param {string} text
 */
export function clipped(text, className = "") {
  return html("span", { class: `it-clipped ${className}`, title: text }, text);
}

/**
 * The names of a matrix's rows or columns, such as "actually" and "bad", on two lines if need be.
 * @param {"row" | "column"} side
 * @param {string[][]} names
 */
export function classNames(side, names) {
  const labels = names.map(([word, name]) => html("div", {}, `${word} `, clipped(name)));
  return html("div", { class: `it-${side}-names` }, ...labels);
}

/**
 * @param {string} label
 * @param {() => void} onclick
 * @param {Attributes} attributes
 */
export function button(label, onclick, attributes = {}) {
  return html("button", { type: "button", class: "it-button", onclick, ...attributes }, label);
}

/**
 * A button that shows and hides a panel.
 * @param {string} label
 * @param {HTMLElement} panel
 * @param {Attributes} attributes
 */
export function opener(label, panel, attributes = {}) {
  const show = (/** @type {boolean} */ isOpen) => {
    panel.hidden = !isOpen;
    toggle.setAttribute("aria-expanded", String(isOpen));
  };
  const toggle = button(label, () => show(Boolean(panel.hidden)), attributes);
  toggle.classList.add("it-opener");
  toggle.onkeydown = panel.onkeydown = (event) => {
    if (event.key !== "Escape" || panel.hidden) return;
    show(false);
    toggle.focus();
  };
  show(false);
  return toggle;
}

/**
 * @param {string} label
 * @param {string[][]} choices pairs of a value and its text
 * @param {string} value
 * @param {(value: string) => void} choose
 */
export function menu(label, choices, value, choose) {
  const options = choices.map(([own, text]) => html("option", { value: own }, text));
  const select = html("select", { "aria-label": label, "data-key": label }, ...options);
  select.value = value;
  select.onchange = () => choose(select.value);
  return select;
}

/**
 * A box for a number, taken on Enter or on leaving it. `show` never overwrites typing.
 * @param {string} label
 * @param {(text: string) => void} take
 */
export function numberBox(label, take) {
  const input = html("input", { type: "text", "aria-label": label, spellcheck: "false" });
  let shown = "";
  let isEdited = false;
  const finish = (/** @type {boolean} */ isTaken) => {
    if (!isEdited) return;
    isEdited = false;
    if (isTaken) take(input.value);
    else input.value = shown;
  };
  input.oninput = () => {
    isEdited = true;
  };
  input.onblur = () => finish(true);
  // In JupyterLab, Enter fires no change event.
  input.onkeydown = ({ key }) => {
    if (key === "Enter" || key === "Escape") finish(key === "Enter");
  };
  const show = (/** @type {string} */ text) => {
    shown = text;
    if (!isEdited && input.value !== text) input.value = text;
  };
  return { input, show };
}

/** @param {number} place */
export const clamp = (place) => Math.min(1, Math.max(0, place));

/** @param {number} place */
export const percent = (place) => `${(100 * place).toFixed(3)}%`;

/**
 * Follow a drag over an element, in places from 0 to 1 with y upwards.
 * @param {Element} surface
 * @param {(event: PointerEvent) => {move(x: number, y: number): void, end(): void}} start
 */
export function onDrag(surface, start) {
  /** @param {PointerEvent} down */
  const press = (down) => {
    if (down.button !== 0) return;
    const drag = start(down);
    const over = new AbortController();
    const box = surface.getBoundingClientRect();
    const move = (/** @type {Event} */ event) => {
      const { clientX, clientY } = /** @type {PointerEvent} */ (event);
      drag.move(
        clamp((clientX - box.left) / box.width),
        clamp((box.bottom - clientY) / box.height),
      );
    };
    const end = () => {
      over.abort();
      drag.end();
    };
    surface.addEventListener("pointermove", move, over);
    surface.addEventListener("pointerup", end, over);
    surface.addEventListener("pointercancel", end, over);
    move(down);
    if (down.isTrusted) surface.setPointerCapture(down.pointerId);
  };
  Object.assign(surface, { onpointerdown: press });
}
