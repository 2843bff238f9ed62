/** @typedef {{question: string, kind: "typed" | "choice" | "drag", choices: string[]}} Form */

const PATIENCE_MS = 5000;
const NO_REPLY = "No reply yet. If the kernel has stopped or restarted, run all cells again.";

/**
 * Strings become text nodes, so that nothing a user wrote is ever read as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {...(Node | string)} children
 */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {Form} form */
function fields({ kind, choices }) {
  if (kind === "typed") {
    const box = make("input", { type: "text", name: "answer", autocomplete: "off" });
    return [make("label", {}, "Your answer", box)];
  }
  return choices.map((value) => {
    const radio = make("input", { type: "radio", name: "answer", value });
    return make("label", { className: "it-choice" }, radio, value);
  });
}

export default {
  /** @param {Part} part */
  render({ model, el, signal }) {
    /** @type {Form} */
    const asked = model.get("_form");
    const title = make("strong", {});
    const status = make("p", { role: "status" });
    const label = asked.kind === "drag" ? "Check my threshold" : "Check";
    const legend = make("legend", {}, title, asked.question);
    const controls = make("div", {}, ...fields(asked), make("button", { type: "submit" }, label));
    const form = make("form", { className: "it-exercise" }, make("fieldset", {}, legend, controls));
    form.append(status);
    // Keeps JupyterLab from taking keys as notebook commands.
    form.dataset.lmSuppressShortcuts = "true";
    el.append(form);

    let timer = 0;
    form.onsubmit = (event) => {
      event.preventDefault();
      form.dataset.verdict = "pending";
      status.replaceChildren("Checking…");
      clearTimeout(timer);
      timer = setTimeout(() => status.replaceChildren(NO_REPLY), PATIENCE_MS);
      model.send({ answer: new FormData(form).get("answer") ?? "" });
    };
    form.onkeydown = (event) => {
      // Otherwise the notebook takes the focus back to the cell.
      event.stopPropagation();
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      form.requestSubmit();
    };

    function showReply() {
      const { count, isRight, text } = model.get("_reply");
      if (!count) return;
      clearTimeout(timer);
      form.dataset.verdict = isRight ? "right" : "wrong";
      status.replaceChildren(make("b", {}, isRight ? "✓ Right. " : "Not yet. "), text);
    }

    const showTitle = () => title.replaceChildren(`${model.get("title")} `);
    const { given = "" } = model.get("_reply");
    for (const input of form.querySelectorAll("input")) {
      if (input.type === "radio") input.checked = input.value === given;
      else input.value = given;
    }
    model.on("change:_reply", showReply);
    model.on("change:title", showTitle);
    signal.addEventListener("abort", () => clearTimeout(timer));
    showTitle();
    showReply();
  },
};
