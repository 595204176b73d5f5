// Jupyter's messages, between the page and nbgames/site/kernel.py.

/** Past this many prints in a second, the rest are sent together, or a loop would freeze the page. */
const PRINTS = 50;

export class Protocol {
  /** The header of the latest request. Whatever Python says later is put down to it. @type {any} */
  #parent = {};
  #count = 0;
  #second = { began: 0, prints: 0 };
  /** @type {{name: string, text: string} | null} */ #held = null;
  /** @type {any} */ kernel;

  /** @param {(message: any) => void} deliver */
  constructor(deliver) {
    this.deliver = deliver;
  }

  /** @param {string} type @param {string} content @param {string} metadata @param {any} buffers A Python list. */
  publish = (type, content, metadata, buffers) => {
    if (type !== "stream") return this.#send("iopub", type, JSON.parse(content), JSON.parse(metadata), buffers.toJs());
    const { name, text } = JSON.parse(content);
    if (this.#held?.name !== name) this.#flush();
    this.#held = { name, text: (this.#held?.text ?? "") + text };
    if (Date.now() - this.#second.began > 1000) this.#second = { began: Date.now(), prints: 0 };
    if (++this.#second.prints <= PRINTS) this.#flush();
    else if (this.#second.prints === PRINTS + 1) setTimeout(() => this.#flush(), 1000);
  };

  /** @param {any} request */
  async answer({ buffers = [], ...request }) {
    const type = request.header.msg_type;
    this.#flush();
    this.#parent = request.header;
    this.#send("iopub", "status", { execution_state: "busy" });
    let reply;
    try {
      const text = JSON.stringify(request);
      reply = type === "execute_request" ? await this.kernel.execute(text) : this.kernel.answer(text, buffers.map(asBytes));
      reply &&= JSON.parse(reply);
    } catch (error) {
      const { type: ename = "Error", message } = /** @type {any} */ (error);
      const evalue = ename === "Error" ? `Python has stopped (${message}). Reload this page.` : "";
      reply = { status: "error", ename, evalue, traceback: [evalue || message], execution_count: null };
      this.#send("iopub", "error", reply);
    }
    if (reply && type.endsWith("_request")) this.#send("shell", type.replace(/request$/, "reply"), reply);
    this.#send("iopub", "status", { execution_state: "idle" });
  }

  #flush() {
    const held = this.#held;
    this.#held = null;
    if (held) this.#send("iopub", "stream", held);
  }

  /** @param {string} channel @param {string} type @param {object} content @param {Uint8Array[]} buffers */
  #send(channel, type, content, metadata = {}, buffers = []) {
    this.#flush();
    const { session = "", msg_id: asked = "" } = this.#parent;
    const date = new Date().toISOString();
    const header = { msg_id: `${asked}-${++this.#count}`, msg_type: type, session, username: "", date, version: "5.3" };
    this.deliver({ channel, header, parent_header: this.#parent, metadata, content, buffers });
  }
}

/** @param {ArrayBuffer | ArrayBufferView} buffer */
function asBytes(buffer) {
  return ArrayBuffer.isView(buffer) ? new Uint8Array(buffer.buffer, buffer.byteOffset, buffer.byteLength) : new Uint8Array(buffer);
}
