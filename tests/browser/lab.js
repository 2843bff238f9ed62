// The half of lab.py that lives in the page. It loads before JupyterLab does.
(() => {
  let receivedBytes = 0;
  window.WebSocket = class extends WebSocket {
    constructor(url, protocols) {
      super(url, protocols);
      if (!String(url).includes("/api/kernels/")) return;
      this.addEventListener("message", ({ data }) => {
        receivedBytes += data.byteLength ?? new Blob([data]).size;
      });
    }
  };

  const panel = () => window.jupyterapp?.shell.currentWidget;
  const kernel = () => panel()?.sessionContext?.session?.kernel;
  const traceback = (error) => error.traceback.join("\n");

  const actions = {
    receivedBytes: () => receivedBytes,

    async prepare() {
      await window.jupyterapp.restored;
      await panel().context.ready;
      window.jupyterapp.shell.collapseLeft();
      // An exception in a widget callback belongs to no cell, so no test would notice it.
      panel().sessionContext.iopubMessage.connect((_, { header, parent_header, content }) => {
        if (header.msg_type === "error" && parent_header.msg_type === "comm_msg") {
          console.error(traceback(content));
        }
      });
    },

    async command(name, args) {
      await window.jupyterapp.commands.execute(name, args);
    },

    async restart() {
      await panel().sessionContext.restartKernel();
    },

    cellErrors: () =>
      panel()
        .model.toJSON()
        .cells.flatMap((cell) => cell.outputs ?? [])
        .filter((output) => output.output_type === "error")
        .map(traceback),

    async execute(code, expressions) {
      const future = kernel().requestExecute({
        code,
        user_expressions: expressions,
        store_history: false,
        stop_on_error: false,
      });
      let stdout = "";
      future.onIOPub = ({ content }) => {
        if (content.name === "stdout") stdout += content.text;
      };
      return { ...(await future.done).content, stdout };
    },

    start: (code) =>
      new Promise((started) => {
        const request = { code, store_history: false, stop_on_error: false };
        kernel().requestExecute(request).onIOPub = ({ header, content }) => {
          if (header.msg_type === "execute_input") started();
          if (header.msg_type === "error" && content.ename !== "KeyboardInterrupt") {
            console.error(traceback(content));
          }
        };
      }),
  };

  window.labHarness = {
    connected: () => kernel()?.connectionStatus === "connected",

    // Playwright sets no time limit on a promise, and a stuck kernel must not hang the run.
    call(name, args, seconds) {
      let timer;
      const expired = new Promise((_, reject) => {
        const error = new Error(`${name} did not finish in ${seconds} s`);
        timer = setTimeout(reject, seconds * 1000, error);
      });
      return Promise.race([actions[name](...args), expired]).finally(() => clearTimeout(timer));
    },
  };
})();
