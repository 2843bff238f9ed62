export default {
  /**
   * The hub holds the code of every view, so that it travels once.
   * @param {Part} part
   */
  async render(part) {
    const hub = await part.host.getWidget(
      part.model.get("hub").replace("IPY_MODEL_", "anywidget:"),
    );
    if (!part.signal.aborted) hub.exports.mount(part);
  },
};
