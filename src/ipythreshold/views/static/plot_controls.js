import { button, fill, html, menu, opener, percent, setAttributes, svg } from "./dom.js";

/** @import { View } from "./view.js" */

/**
 * @typedef {object} ControlsSpec
 * @property {[string, string, string, string[][]][]} menus option, label, value and choices
 * @property {[string, string, boolean][]} switches option, label and value
 * @property {boolean} isZoomed
 */

/** A box smaller than this share of the plot was a click. */
const SMALLEST_ZOOM = 0.02;

/**
 * The small control on a plot: its axes, its figure, and zooming.
 * @param {View} view
 * @param {SVGElement} surface
 */
export function plotControls(view, surface) {
  const panel = html("div", { class: "it-popover" });
  const toggle = opener("⋯", panel, { class: "it-icon", title: "Axes, figure and zoom" });
  const unzoom = () => view.request("zoom", { x: null, y: null });
  const reset = button("Reset zoom", unzoom, { class: "it-button it-reset" });
  surface.ondblclick = () => !reset.hidden && unzoom();

  /** @type {(option: string, value: unknown) => void} */
  const set = (option, value) => view.request("set", { option, value });

  function armZoom() {
    surface.classList.add("it-zooming");
    toggle.click();
  }

  function dragZoomBox() {
    const box = surface.appendChild(svg("rect", { class: "it-zoom-box" }));
    /** @type {number[]} */
    let anchor;
    let [across, up] = [
      [0, 0],
      [0, 0],
    ];
    return {
      /** @type {(x: number, y: number) => void} */
      move(x, y) {
        anchor ??= [x, y];
        [across, up] = [x, y].map((now, side) => [now, anchor[side]].sort((a, b) => a - b));
        const size = { width: percent(across[1] - across[0]), height: percent(up[1] - up[0]) };
        setAttributes(box, { x: percent(across[0]), y: percent(1 - up[1]), ...size });
      },
      end() {
        box.remove();
        surface.classList.remove("it-zooming");
        if (Math.min(across[1] - across[0], up[1] - up[0]) >= SMALLEST_ZOOM) {
          view.request("zoom", { x: across, y: up });
        }
      },
    };
  }

  return {
    elements: [toggle, reset, panel],
    /**
     * The drag that a press starts, if it is one to zoom.
     * @param {PointerEvent} press
     */
    zoomDrag: (press) => (press.shiftKey || surface.matches(".it-zooming")) && dragZoomBox(),
    /**
     * @param {ControlsSpec} spec
     * @param {string} title
     */
    update({ menus, switches, isZoomed }, title) {
      toggle.ariaLabel = `${title} options`;
      reset.hidden = !isZoomed;
      fill(
        panel,
        ...menus.map(([option, label, value, choices]) =>
          html(
            "label",
            {},
            label,
            menu(label, choices, value, (chosen) => set(option, chosen)),
          ),
        ),
        ...switches.map(([option, label, checked]) => {
          const onchange = () => set(option, box.checked);
          /** @type {HTMLInputElement} */
          const box = html("input", { type: "checkbox", checked, "data-key": option, onchange });
          return html("label", {}, label, box);
        }),
        button("Zoom to a box", armZoom, { title: "Or hold Shift and drag" }),
      );
    },
  };
}
