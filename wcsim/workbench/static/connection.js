// The page's two ways to the workbench: parts of HTML come in, and actions go out.

const token = new URLSearchParams(location.search).get("token") ?? "";
const lang = document.documentElement.lang;

/** @param {boolean} isStopped */
function showStopped(isStopped) {
  document.getElementById("stopped")?.toggleAttribute("hidden", !isStopped);
}

/** @param {(id: string, html: string) => void} onPart */
export function listen(onPart) {
  /** @type {EventSource | null} */
  let source = null;
  let isClosed = false;

  // A browser has only six connections to a server, so a hidden page gives its own up.
  function connect() {
    source?.close();
    if (document.hidden || isClosed) return;
    source = new EventSource(`/events?${new URLSearchParams({ token, lang })}`);
    source.addEventListener("open", () => showStopped(false));
    source.addEventListener("error", () => showStopped(true));
    source.addEventListener("message", (event) => {
      const { id, html } = JSON.parse(event.data);
      onPart(id, html);
    });
    source.addEventListener("closed", () => {
      isClosed = true;
      source?.close();
      showStopped(true);
    });
  }

  document.addEventListener("visibilitychange", connect);
  connect();
}

const UNSENT = { done: false, step: 0 };
let sent = Promise.resolve(UNSENT);

/**
 * Actions go one after the other, so that they arrive in their order.
 * @param {Record<string, string>} action
 * @returns {Promise<{done: boolean, step: number}>} Whether it was done, and as which step.
 */
export function send(action) {
  sent = sent.then(async () => {
    try {
      const headers = { "Content-Type": "application/json", "X-Wcsim-Token": token };
      const body = JSON.stringify({ ...action, lang });
      const response = await fetch("/action", { method: "POST", headers, body });
      return response.ok ? await response.json() : UNSENT;
    } catch {
      showStopped(true);
      return UNSENT;
    }
  });
  return sent;
}
