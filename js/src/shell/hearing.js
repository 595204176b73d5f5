// anywidget drops every message to a widget whose code took over two seconds to load, although it
// draws it. This reconnects such a widget. The names it needs are private, so each is checked.

/**
 * Resolves to whether the widget was deaf, and so has missed messages.
 * @param {any} model what anywidget gives to `render`
 */
export async function restoreHearing(model) {
  if (!model.widget_manager?.comm_target_name) return false; // Not one of Jupyter's own managers.
  const real = model.set({});
  if (typeof real?._handle_comm_msg !== "function" || typeof real.comm?.on_msg !== "function") return false;
  try {
    await real._handle_comm_msg({ content: { data: { method: "none" } } });
    return false;
  } catch {
    const plain = Object.getPrototypeOf(Object.getPrototypeOf(real))._handle_comm_msg;
    if (typeof plain !== "function") return false;
    real._handle_comm_msg = plain;
    real.comm.on_msg(plain.bind(real));
    return true;
  }
}
