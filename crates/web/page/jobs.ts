// Calls to the module as the state of a component.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Progress, Reply, Request, Task } from "./protocol";
import type { Queue } from "./queue";

/** The milliseconds after which a call shows its progress, and an earlier reply is no longer shown. */
const SLOW = 250;

export interface Job {
  phase: "idle" | "running" | "slow" | "cancelled";
  error?: string;
  /** This changes without a new rendering, so that a report does not repaint the board. */
  watch: { began: number; progress?: Progress };
  /** Makes a call in place of any that is running. `use` gets the reply, if one comes. */
  run: <T extends Task>(task: T, request: Request<T>, use: (reply: Reply<T>) => void) => void;
  cancel: () => void;
  /** Ends any call, and forgets how the last one ended. */
  reset: () => void;
}

export function useJob(queue: Queue): Job {
  const [status, setStatus] = useState<Pick<Job, "phase" | "error">>({ phase: "idle" });
  const controller = useRef<AbortController | undefined>(undefined);
  const watch = useRef<Job["watch"]>({ began: 0 }).current;
  useLayoutEffect(() => () => controller.current?.abort(), []);

  function end(phase: Job["phase"]): void {
    controller.current?.abort();
    setStatus({ phase });
  }

  function run<T extends Task>(task: T, request: Request<T>, use: (reply: Reply<T>) => void): void {
    end("running");
    const { signal } = (controller.current = new AbortController());
    Object.assign(watch, { began: performance.now(), progress: undefined });
    const timer = setTimeout(() => signal.aborted || setStatus({ phase: "slow" }), SLOW);
    const settle = (ending: { reply: Reply<T> } | { error: string }) => {
      clearTimeout(timer);
      if (signal.aborted) return;
      setStatus({ phase: "idle", error: "error" in ending ? ending.error : undefined });
      if ("reply" in ending) use(ending.reply);
    };
    queue
      .ask(task, request, signal, (progress) => (watch.progress = progress))
      .then(
        (reply) => settle({ reply }),
        (error: Error) => settle({ error: error.message }),
      );
  }

  return { ...status, watch, run, cancel: () => end("cancelled"), reset: () => end("idle") };
}

export interface LiveQuery<T extends Task> extends Job {
  /** The reply to the present request. */
  reply?: Reply<T>;
  /** That, or for a moment the reply to the previous request, which keeps the page from flickering. */
  shown?: { request: Request<T>; reply: Reply<T> };
  retry: () => void;
}

/** Keeps a question answered: it is asked again whenever it changes. `request` should be memoised. */
export function useLiveQuery<T extends Task>(queue: Queue, task: T, request: Request<T> | undefined): LiveQuery<T> {
  const job = useJob(queue);
  const key = useMemo(() => JSON.stringify(request), [request]);
  const [last, setLast] = useState<{ key: string; request: Request<T>; reply: Reply<T> }>();

  function retry(): void {
    if (!request) return job.reset();
    job.run(task, request, (reply) => setLast({ key, request, reply }));
  }
  useLayoutEffect(retry, [key]);

  const isStale = last !== undefined && last.key !== key;
  useLayoutEffect(() => {
    const timer = isStale ? setTimeout(() => setLast(undefined), SLOW) : undefined;
    return () => clearTimeout(timer);
  }, [isStale]);

  const isPassing = request && !job.error && (job.phase === "idle" || job.phase === "running");
  const reply = last?.key === key ? last?.reply : undefined;
  return { ...job, reply, shown: reply || isPassing ? last : undefined, retry };
}
