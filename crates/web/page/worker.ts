// Runs the module off the page's thread, one call at a time.

import { ask, download, initSync, open } from "../generated/ktour";
import type { Call, FromWorker, Progress, ToWorker } from "./protocol";

let panic: string | undefined;

function send(message: FromWorker): void {
  postMessage(message);
}

// The module imports these two by name.
Object.assign(globalThis, {
  reportProgress: (json: string) => send({ progress: JSON.parse(json) as Progress }),
  reportPanic: (message: string) => (panic = message),
});

function run({ task, request }: Call): unknown {
  if (task === "download") return download(JSON.stringify(request));
  if (task === "open") return JSON.parse(open(JSON.stringify(request.flags), request.board, request.tour));
  return JSON.parse(ask(JSON.stringify({ task, ...request })));
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if (data instanceof WebAssembly.Module) {
    initSync({ module: data });
    return;
  }
  try {
    send({ reply: run(data) });
  } catch (error) {
    // The module throws its own errors as strings. A trap without a panic is most likely a failed allocation.
    if (typeof error === "string") send({ error, hasCrashed: false });
    else
      send({ error: panic ?? `the solver stopped, perhaps for want of memory (${String(error)})`, hasCrashed: true });
  }
});
