// The projector's way to Python: a kernel on the server, which lasts as long as this socket.

const UNREACHABLE = "The server does not answer. Check that “nbgames projector” is still running.";

/**
 * @param {{hear: (message: any) => void, progress: (share: number | null, words: string) => void, path: string}} page
 * @returns {Promise<import("./kernel.js").Port>}
 */
export function start({ hear, path }) {
  const address = new URL(`../python/${encodeURIComponent(path)}?session_id=${Math.random()}`, import.meta.url);
  const socket = new WebSocket(address.href.replace(/^http/, "ws"));
  /** @param {object} message */
  const send = (message) => socket.send(JSON.stringify(message));
  // Only other libraries' widgets send bytes.
  socket.onmessage = ({ data }) => typeof data === "string" && hear(JSON.parse(data));
  return new Promise((resolve, reject) => {
    socket.onclose = () => reject(new Error(UNREACHABLE));
    socket.onopen = () => {
      socket.onclose = () => hear({ header: { msg_type: "status" }, content: { execution_state: "dead" } });
      resolve({ send, end: () => socket.close(), interrupt: () => send({ header: { msg_type: "interrupt_request" } }) });
    };
  });
}
