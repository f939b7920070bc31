// The small parts that the views share.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Job } from "./jobs";

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function capitalised(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** A message of the library as a sentence. A square keeps only its chess name, since that is what the board shows. */
export function sentence(message: string): string {
  const words = message.replace(/\b([a-z]+\d+) \(\d+,\d+\)/g, "$1");
  return (/^[a-z]+ /.test(words) ? capitalised(words) : words) + (words.endsWith(".") ? "" : ".");
}

/** Calls `undo` on Ctrl+Z, unless that is typed in a field. */
export function useUndoKey(undo: () => void): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const field = "input:not([type=checkbox], [type=radio]), dialog";
      const isTyping = event.target instanceof Element && event.target.closest(field);
      if (isTyping || event.key !== "z" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      undo();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}

export function Section({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="card">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

interface FieldProps<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

export function Menu(
  props: FieldProps<string> & { options: (string | [value: string, words: string])[] },
): JSX.Element {
  const options = props.options.map((option) => (typeof option === "string" ? [option, option] : option));
  if (!options.some(([value]) => value === props.value)) options.push([props.value, props.value]);
  return (
    <label class="field">
      <span>{props.label}</span>
      <select value={props.value} onChange={(event) => props.onChange(event.currentTarget.value)}>
        {options.map(([value, words]) => (
          <option key={value} value={value}>
            {words}
          </option>
        ))}
      </select>
    </label>
  );
}

/** A field whose text counts once it is entered. `accept` takes it, or returns what is wrong with it. */
export function TextField(props: {
  label: string;
  value: string;
  accept: (text: string) => string | void;
  range?: [min: number, max: number];
  placeholder?: string;
}): JSX.Element {
  const [draft, setDraft] = useState<{ text: string; fault?: string }>();
  useEffect(() => setDraft(undefined), [props.value]);
  function enter(text: string): void {
    const fault = props.accept(text.trim());
    setDraft(fault ? { text, fault } : undefined);
  }
  return (
    <label class="field">
      <span>{props.label}</span>
      <input
        {...(props.range ? { type: "number", min: props.range[0], max: props.range[1] } : { type: "text" })}
        value={draft?.text ?? props.value}
        placeholder={props.placeholder}
        autocapitalize="off"
        spellcheck={false}
        aria-invalid={Boolean(draft?.fault)}
        onInput={(event) => setDraft({ text: event.currentTarget.value })}
        onChange={(event) => enter(event.currentTarget.value)}
      />
      {draft?.fault && <small role="alert">{draft.fault}</small>}
    </label>
  );
}

export function NumberField({
  label,
  value,
  onChange,
  range,
}: FieldProps<number> & { range: [number, number] }): JSX.Element {
  function accept(text: string): string | void {
    const number = Number(text);
    if (!Number.isInteger(number) || number < range[0] || number > range[1]) return `Give ${range[0]} to ${range[1]}.`;
    onChange(number);
  }
  return <TextField label={label} value={String(value)} range={range} accept={accept} />;
}

export function Switch({ label, value, onChange }: FieldProps<boolean>): JSX.Element {
  return (
    <label class="switch">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

export function Segments<T extends string>(props: FieldProps<T> & { options: [T, string][] }): JSX.Element {
  return (
    <div class="segments" role="radiogroup" aria-label={props.label}>
      {props.options.map(([value, words]) => (
        <label key={value}>
          <input
            type="radio"
            name={props.label}
            checked={value === props.value}
            onChange={() => props.onChange(value)}
          />
          {words}
        </label>
      ))}
    </div>
  );
}

/** `text` may take a moment to make. */
export function CopyButton({ label, text }: { label: string; text: () => Promise<string> | string }): JSX.Element {
  const [outcome, setOutcome] = useState<string>();
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(await text());
      setOutcome("Copied");
    } catch {
      setOutcome("Cannot copy");
    }
    setTimeout(() => setOutcome(undefined), 2000);
  }
  return (
    <button aria-live="polite" onClick={() => void copy()}>
      {outcome ?? label}
    </button>
  );
}

export type Tone = "yes" | "no" | "open" | "plain";

export interface Message {
  tone: Tone;
  title: string;
  words?: ComponentChildren;
  action?: [label: string, act: () => void];
}

const SIGNS: Record<Tone, string> = {
  yes: "M6 12.5l4 4 8-9",
  no: "M7 7l10 10M17 7L7 17",
  open: "M12 6.5v7M12 17.5v.01",
  plain: "M6 12h12M13 7l5 5-5 5",
};

/** The answer in words, above the board. A slow job shows its progress here instead. */
export function Verdict({
  message,
  job,
  isCurrent = true,
}: {
  message?: Message;
  job: Job;
  isCurrent?: boolean;
}): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  // The button is about to go, and would take the keyboard's focus with it.
  function act(): void {
    box.current?.focus({ preventScroll: true });
    message?.action?.[1]();
  }
  return (
    <div
      ref={box}
      tabIndex={-1}
      class="verdict"
      role="status"
      aria-busy={!isCurrent}
      data-tone={job.phase === "slow" ? "working" : message?.tone}
    >
      {job.phase === "slow" ? (
        <Working job={job} />
      ) : (
        message && (
          <>
            <svg viewBox="0 0 24 24" aria-hidden="true">
              <path d={SIGNS[message.tone]} />
            </svg>
            <div class="words">
              <h2>{message.title}</h2>
              <div class="detail">{message.words}</div>
            </div>
            {message.action && <button onClick={act}>{message.action[0]}</button>}
          </>
        )
      )}
    </div>
  );
}

/** What to say of a job that has ended without a reply. */
export function failureMessage(job: Job, retry?: () => void): Message | undefined {
  if (job.error) return { tone: "open", title: "That cannot be done", words: sentence(job.error) };
  if (job.phase !== "cancelled") return undefined;
  return {
    tone: "open",
    title: "Cancelled",
    words: "The search was ended before it had an answer.",
    action: retry && ["Try again", retry],
  };
}

export function Working({ job }: { job: Job }): JSX.Element {
  const [now, setNow] = useState(performance.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(performance.now()), 100);
    return () => clearInterval(timer);
  }, []);
  const { stage, done = 0, total, counters = [] } = job.watch.progress ?? {};
  const counts = counters
    .filter(([, count]) => count > 0)
    .map(([name, count]) => `${count.toLocaleString("en")} ${name}`);
  return (
    <div class="working">
      <span class="unseen">Working.</span>
      <div aria-live="off">
        <h2>{capitalised(stage || "working")}…</h2>
        <p>{[`${(Math.max(now - job.watch.began, 0) / 1000).toFixed(1)} s`, ...counts.slice(0, 2)].join(" · ")}</p>
        {total ? <progress aria-label="Progress" value={done} max={total} /> : <progress aria-label="Progress" />}
      </div>
      <button onClick={job.cancel}>Cancel</button>
    </div>
  );
}

export function svgAddress(svg: string): string {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/** A picture from the library. As an image, it can run no script. */
export function Picture({ svg, label }: { svg?: string | null; label: string }): JSX.Element | null {
  return svg ? <img class="picture" alt={label} src={svgAddress(svg)} /> : null;
}
