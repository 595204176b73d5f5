// The site's Python, in the shape of a JupyterLite kernel.

/**
 * Starts Python at once, while the app is still loading.
 * @param {Promise<typeof import("../python.js")>} python
 * @param {string} path
 * @param {(words: string) => void} say
 */
export function liteKernel(python, path, say) {
  /** See nbgames/_stopping.py. */
  let flag = "";

  function begin() {
    /** @type {Map<string, () => void>} */
    const waiting = new Map();
    const kernel = { deliver: (/** @type {any} */ message) => void message, ask, end: () => port.then(({ end }) => end(), () => {}) };
    const port = python.then(({ start }) => start({ hear, path, progress: (_, words) => say(words) }));
    port.catch((error) => say(`Python could not start. ${error.message}`));
    let address = "";

    /** @param {any} message */
    function hear(message) {
      const { msg_id: id, session } = message.parent_header;
      if (session) kernel.deliver(message);
      if (message.content.execution_state !== "idle") return;
      waiting.get(id)?.();
      waiting.delete(id);
    }

    /** Resolves when Python has dealt with it. @param {any} request @returns {Promise<void>} */
    async function ask(request) {
      const { send } = await port;
      if (!flag || address !== flag) {
        address = flag = URL.createObjectURL(new Blob(["go on"]));
        const code = `__import__('importlib').import_module('nbgames._stopping').listen('${flag}')`;
        send({ header: { msg_id: "listen", msg_type: "execute_request" }, content: { code, silent: true } });
      }
      send(request);
      return new Promise((done) => waiting.set(request.header.msg_id, done));
    }

    return kernel;
  }

  /** @type {ReturnType<typeof begin> | null} */
  let early = begin();
  return {
    /** @param {any} specs @param {any} client @param {any} Signal */
    register(specs, client, Signal) {
      const emptyTheQueue = client.interrupt.bind(client);
      client.interrupt = (/** @type {string} */ id) => {
        URL.revokeObjectURL(flag);
        flag = "";
        return emptyTheQueue(id);
      };
      specs.register({
        spec: { name: "python", display_name: "Python", language: "python", argv: [], resources: {} },
        /** @param {{id: string, name: string, location: string, sendMessage: (message: any) => void}} options */
        async create({ sendMessage, ...names }) {
          const running = Object.assign(early ?? begin(), { deliver: sendMessage });
          early = null;
          /** @type {any} */
          const kernel = { ...names, ready: Promise.resolve(), isDisposed: false, handleMessage: running.ask };
          kernel.disposed = new Signal(kernel);
          kernel.dispose = () => {
            if (kernel.isDisposed) return;
            kernel.isDisposed = true;
            running.end();
            kernel.disposed.emit();
          };
          return kernel;
        },
      });
    },
  };
}
