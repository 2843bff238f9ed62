export default {
  /** @param {Part} part */
  render({ el, signal }) {
    el.classList.add("it-simulated");
    el.textContent = "These scores are simulated.";
    // ipywidgets leaves its handles nameless. The sliders are in the page once this caption is.
    const watcher = new ResizeObserver(() => {
      for (const slider of el.parentElement?.querySelectorAll(".widget-slider") ?? []) {
        const name = slider.querySelector(".widget-label")?.textContent ?? "";
        slider.querySelector("[role=slider]")?.setAttribute("aria-label", name);
      }
      const controls = el.parentElement;
      if (!controls) return;
      // Otherwise JupyterLab takes keys as commands, and the focus back to the cell.
      controls.dataset.lmSuppressShortcuts = "true";
      controls.onkeydown = (event) => event.stopPropagation();
    });
    watcher.observe(el);
    signal.addEventListener("abort", () => watcher.disconnect());
  },
};
