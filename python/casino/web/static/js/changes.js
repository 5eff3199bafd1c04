// Hears from the server when a game changes.

const RECONNECT_MS = 1500;

export class Changes {
  #path;
  #onChange;
  #source;
  #timer;
  #listening = new AbortController();

  /** `onChange` is also called whenever a change may have been missed: on connecting, and on losing the connection. */
  constructor(path, onChange) {
    this.#path = path;
    this.#onChange = onChange;
  }

  start() {
    // A sleeping phone loses its connection without a word. A hidden tab gives its own up, since a browser has only six.
    const { signal } = this.#listening;
    document.addEventListener("visibilitychange", () => this.#connect(), { signal });
    addEventListener("online", () => this.#connect(), { signal });
    this.#connect();
  }

  stop() {
    this.#listening.abort();
    this.#disconnect();
  }

  reconnectSoon() {
    this.#disconnect();
    this.#timer = setTimeout(() => this.#connect(), RECONNECT_MS);
  }

  #connect() {
    this.#disconnect();
    if (document.hidden || this.#listening.signal.aborted) return;
    this.#source = new EventSource(`api/${this.#path}/changes`);
    this.#source.onmessage = this.#onChange;
    this.#source.onerror = () => {
      this.reconnectSoon(); // Left to itself, it gives up at an error status, as after a restart.
      this.#onChange();
    };
  }

  #disconnect() {
    clearTimeout(this.#timer);
    this.#source?.close();
  }
}
