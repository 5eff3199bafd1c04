// Talks to the server.

/** Something that could not be done. Its message is for the user. */
export class RequestError extends Error {}

/** The server cannot be reached, or has been restarted and wants its new token. */
export class Disconnected extends RequestError {}

/** The page was opened by an invitation that the host has since revoked. */
export class Revoked extends RequestError {}

/** Whether the page was opened by an invitation. */
export const isGuest = location.pathname.startsWith("/join/");

export async function get(path, query = {}) {
  return accepted(await guarded((await request(`${path}?${new URLSearchParams(query)}`)).json()));
}

/** Sends an object as JSON, or a file as it is. */
export async function post(path, body, signal) {
  return accepted(await guarded((await request(path, posting(body, signal))).json()));
}

/** Yields each object of an answer that comes a line at a time. Aborting `signal` stops the server's work. */
export async function* stream(path, body, signal) {
  const reader = (await request(path, posting(body, signal))).body.pipeThrough(new TextDecoderStream()).getReader();
  let partial = "";
  while (true) {
    const { done, value } = await guarded(reader.read());
    if (done) return;
    const lines = (partial + value).split("\n");
    partial = lines.pop();
    for (const line of lines) {
      signal?.throwIfAborted();
      yield accepted(JSON.parse(line));
    }
  }
}

function posting(body, signal) {
  return { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body), signal };
}

async function request(path, options) {
  const response = await guarded(fetch(`api/${path}`, options));
  if (response.status === 403 && isGuest) throw new Revoked(await guarded(response.text()));
  if (response.status === 403) throw new Disconnected("Casino was restarted. Open the new address that it printed.");
  if (!response.ok) throw new RequestError(await guarded(response.text()));
  return response;
}

/** A failure of the network is a `TypeError`. */
function guarded(promise) {
  return promise.catch((error) => {
    if (!(error instanceof TypeError)) throw error;
    const remedy = isGuest
      ? "Your seat is kept: this page goes on by itself when the host is back."
      : "Your games are saved: run “casino web” again to go on.";
    throw new Disconnected(`Casino is not answering. ${remedy}`);
  });
}

function accepted(answer) {
  if (answer.error) throw new RequestError(answer.error);
  return answer;
}

/** A handler for `catch` that shows a refusal, ignores what was aborted on purpose, and lets a fault through. */
export function refusalsTo(show) {
  return (error) => {
    if (error instanceof RequestError) show(error.message);
    else if (error.name !== "AbortError") throw error;
  };
}
