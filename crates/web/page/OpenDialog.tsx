// Pastes or opens a board, a tour or both.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { WRAPS } from "./ProblemSettings";
import { useJob } from "./jobs";
import type { Choices, Opened } from "./protocol";
import { files } from "./queue";
import { Menu, Picture, Switch, Working } from "./widgets";

/** The largest file. No board that the page can show needs more. */
const MAX_BYTES = 128 << 20;

/** Typed text, or a file in its place. */
type Source = string | File;

interface Props {
  /** What was pasted stays while the dialog is closed, until it has been opened. */
  isShown: boolean;
  choices: Choices;
  onOpen: (opened: Opened) => void;
  onClose: () => void;
}

function SourceField(props: {
  label: string;
  help: string;
  value: Source;
  onChange: (source: Source) => void;
}): JSX.Element {
  const { label, help, value, onChange } = props;
  return (
    <div class="source">
      <label class="field">
        <span>{label}</span>
        <textarea
          rows={6}
          wrap="off"
          spellcheck={false}
          autocapitalize="off"
          placeholder={typeof value === "string" ? help : `The file ${value.name}`}
          value={typeof value === "string" ? value : ""}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      </label>
      {typeof value === "string" ? (
        <input
          type="file"
          aria-label={`${label} file`}
          onChange={(event) => onChange(event.currentTarget.files?.[0] ?? "")}
        />
      ) : (
        <button type="button" onClick={() => onChange("")}>
          Remove the file
        </button>
      )}
    </div>
  );
}

async function bytesOf(source: Source): Promise<Uint8Array | undefined> {
  if (typeof source === "string") return source.trim() ? new TextEncoder().encode(source) : undefined;
  if (source.size > MAX_BYTES)
    throw new Error(`${source.name}: the page reads at most ${MAX_BYTES >> 20} MiB; use the ktour program`);
  return new Uint8Array(await source.arrayBuffer());
}

export function OpenDialog({ isShown, choices, onOpen, onClose }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const details = useRef<HTMLDetailsElement>(null);
  const [board, setBoard] = useState<Source>("");
  const [tour, setTour] = useState<Source>("");
  const [flags, setFlags] = useState<Record<string, string | boolean>>({});
  const [refusal, setRefusal] = useState<Partial<Opened>>();
  const job = useJob(files);
  useLayoutEffect(() => (isShown ? dialog.current?.showModal() : job.reset()), [isShown]);

  async function read(): Promise<void> {
    setRefusal(undefined);
    const name = (source: Source, typed: string) => (typeof source === "string" ? typed : source.name);
    const given = Object.fromEntries(Object.entries(flags).filter(([, value]) => value));
    const named = { ...given, boardName: name(board, "Board"), tourName: name(tour, "Tour") };
    job.run("open", { flags: named, board: await bytesOf(board), tour: await bytesOf(tour) }, (opened) => {
      if (opened.picture) return setRefusal(opened);
      onOpen(opened);
      setBoard("");
      setTour("");
      setFlags({});
      dialog.current?.close();
    });
  }

  function submit(event: Event): void {
    event.preventDefault();
    read().catch((error: Error) => setRefusal({ verdict: error.message }));
  }

  const set = (name: string) => (value: string | boolean) => setFlags({ ...flags, [name]: value });
  const menu = (name: string, options: string[]) => (
    <Menu
      label={`--${name}`}
      value={String(flags[name] ?? "")}
      options={[["", "not given"], ...options]}
      onChange={set(name)}
    />
  );
  const fault = job.error ?? (refusal && [refusal.verdict, ...(refusal.notes ?? [])].join("\n"));
  // A message that names a flag shows where to give it.
  useLayoutEffect(() => void (fault?.includes("--") && details.current?.setAttribute("open", "")), [fault]);
  return (
    <dialog ref={dialog} aria-labelledby="open-title" onClose={onClose}>
      {isShown && (
        <form onSubmit={submit}>
          <h2 id="open-title">Open a board or a tour</h2>
          <div class="sources">
            <SourceField
              label="Board"
              help={"A size, clues, a graph or a map:\n..#..\n.....\n#...."}
              value={board}
              onChange={setBoard}
            />
            <SourceField
              label="Tour"
              help={"A grid, JSON or a list:\na1 b3 c5 …\nThe board is optional."}
              value={tour}
              onChange={setTour}
            />
          </div>
          <details ref={details}>
            <summary>How to read it</summary>
            <div class="fields">
              {menu("input", choices.inputs)}
              {menu("origin", ["0", "1"])}
              {menu(
                "wrap",
                WRAPS.map(([name]) => name),
              )}
              {["piece", "hole", "layers"].map((name) => (
                <label key={name} class="field">
                  <span>--{name}</span>
                  <input
                    autocapitalize="off"
                    value={String(flags[name] ?? "")}
                    onInput={(event) => set(name)(event.currentTarget.value)}
                  />
                </label>
              ))}
            </div>
            <div class="buttons">
              {["closed", "directed", "ordered", "partial"].map((name) => (
                <Switch key={name} label={`--${name}`} value={Boolean(flags[name])} onChange={set(name)} />
              ))}
            </div>
          </details>
          {fault && (
            <p class="fault" role="alert">
              {fault}
            </p>
          )}
          <Picture svg={refusal?.picture} label="The tour, with its fault marked" />
          <div class="buttons end">
            <button type="button" onClick={() => dialog.current?.close()}>
              Close
            </button>
            <button class="primary">Open</button>
          </div>
        </form>
      )}
      {job.phase === "slow" && <Working job={job} />}
    </dialog>
  );
}
