import { Hub } from "./hub.js";
import { mount } from "./view.js";

export default {
  /** @param {Part} context */
  initialize({ model, signal }) {
    const hub = new Hub(model, signal);
    return { mount: (/** @type {Part} */ part) => mount(hub, part) };
  },
};
