// Queues of calls to the module. Each has a worker of its own, so a long search holds up nothing else.

import type { Call, FromWorker, Progress, Reply, Request, Task, ToWorker } from "./protocol";

/** A call that is no longer wanted gets so many milliseconds to end. Most do, which saves starting another worker. */
const GRACE = 30;

const compiled = fetch("ktour_bg.wasm").then(async (response) => {
  if (!response.ok) throw new Error(`status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
});

interface PendingCall {
  call: Call;
  signal: AbortSignal;
  onProgress: (progress: Progress) => void;
  resolve: (reply: unknown) => void;
  reject: (error: Error) => void;
}

export class Queue {
  private worker?: Worker;
  private running?: PendingCall;
  private readonly waiting: PendingCall[] = [];

  /** Makes a call after those before it. If `signal` aborts, the call is dropped, and its worker is ended if need be. */
  async ask<T extends Task>(
    task: T,
    request: Request<T>,
    signal: AbortSignal,
    onProgress: PendingCall["onProgress"],
  ): Promise<Reply<T>> {
    const module = await compiled.catch((error: unknown) => {
      throw new Error(`the solver could not be loaded (${String(error)}); reload the page`);
    });
    return new Promise((resolve, reject) => {
      const pending = {
        call: { task, request } as Call,
        signal,
        onProgress,
        resolve: resolve as PendingCall["resolve"],
        reject,
      };
      const abandon = () => this.running === pending && this.finish(module, { error: "cancelled", hasCrashed: true });
      signal.addEventListener("abort", () => setTimeout(abandon, GRACE));
      this.waiting.push(pending);
      this.advance(module);
    });
  }

  private advance(module: WebAssembly.Module): void {
    while (!this.running) {
      const pending = this.waiting.shift();
      if (!pending) return;
      if (pending.signal.aborted) pending.reject(new Error("cancelled"));
      else {
        this.running = pending;
        this.worker ??= this.start(module);
        this.worker.postMessage(pending.call satisfies ToWorker);
      }
    }
  }

  private start(module: WebAssembly.Module): Worker {
    const worker = new Worker("worker.js", { type: "module" });
    const receive = (message: FromWorker) => {
      if (worker !== this.worker) return;
      if ("progress" in message) this.running?.onProgress(message.progress);
      else this.finish(module, message);
    };
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => receive(data);
    worker.onerror = () => receive({ error: "the solver could not be started; reload the page", hasCrashed: true });
    worker.postMessage(module satisfies ToWorker);
    return worker;
  }

  private finish(module: WebAssembly.Module, message: Exclude<FromWorker, { progress: Progress }>): void {
    if ("reply" in message) this.running?.resolve(message.reply);
    else this.running?.reject(new Error(message.error));
    this.running = undefined;
    if ("error" in message && message.hasCrashed) {
      this.worker?.terminate();
      this.worker = undefined;
    }
    this.advance(module);
  }
}

/** For calls that need no search. */
export const quick = new Queue();
/** For the search of the view that is shown. */
export const searches = new Queue();
/** For reading and making files. */
export const files = new Queue();
