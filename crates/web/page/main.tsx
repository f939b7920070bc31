// The page: its header, its notices, and the view that is chosen.

import { render, type JSX } from "preact";
import { useErrorBoundary, useState } from "preact/hooks";
import { OpenDialog } from "./OpenDialog";
import { PlayView } from "./PlayView";
import { PuzzleView } from "./PuzzleView";
import { SolveView } from "./SolveView";
import { KNIGHT } from "./glyphs";
import { useLinkedState } from "./history";
import { useLiveQuery } from "./jobs";
import type { Problem } from "./problem";
import type { Opened } from "./protocol";
import { quick } from "./queue";
import { isPuzzleGrid, toLink, type State } from "./state";
import { CopyButton, capitalised, sentence } from "./widgets";

const VIEWS = { solve: SolveView, play: PlayView, puzzles: PuzzleView };
const NO_REQUEST = {};

/** A tour is shown, a part of one is there to be played on, and a clue grid is a puzzle if Puzzles is in view. */
function opening(state: State, { problem, tour, path, verdict }: Opened): Partial<State> {
  if (state.view === "puzzles" && !verdict && (problem.clues ?? problem.start ?? problem.end) && isPuzzleGrid(problem))
    return { puzzle: { problem, entries: [] } };
  const view = path || (state.view === "play" && !tour) ? "play" : "solve";
  return { view, problem, tour, path: path ?? [], step: undefined };
}

function App(): JSX.Element | null {
  const { state, update, fault } = useLinkedState();
  const loading = useLiveQuery(quick, "choices", NO_REQUEST);
  const [isOpening, setOpening] = useState(false);
  const [notes, setNotes] = useState<{ about: Problem; lines: string[] }>();
  const [crash] = useErrorBoundary() as [unknown, unknown];
  if (crash)
    return (
      <p class="notice" role="alert">
        The page has failed. Reload it, or <a href=".">start afresh</a>.
      </p>
    );
  if (!state) return null;

  function open(opened: Opened): void {
    update((state) => opening(state, opened), true);
    const lines = [...(opened.verdict ? [opened.verdict] : []), ...opened.notes.map((note) => `note: ${note}`)];
    setNotes({ about: opened.problem, lines });
  }
  const [View, choices] = [VIEWS[state.view], loading.reply];
  return (
    <>
      <header>
        <h1>
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d={KNIGHT} />
          </svg>
          ktour
        </h1>
        <nav aria-label="Views">
          {(["solve", "play", "puzzles"] as const).map((view) => (
            <button key={view} aria-current={view === state.view && "page"} onClick={() => update(() => ({ view }))}>
              {capitalised(view)}
            </button>
          ))}
        </nav>
        <div class="buttons">
          <button disabled={!choices} onClick={() => setOpening(true)}>
            Open…
          </button>
          <CopyButton label="Copy link" text={async () => new URL(await toLink(state), location.href).href} />
        </div>
      </header>
      {fault && (
        <p class="notice" role="alert">
          {fault}
        </p>
      )}
      {loading.error && (
        <p class="notice" role="alert">
          {sentence(loading.error)}
        </p>
      )}
      {notes?.about === (state.view === "puzzles" ? state.puzzle?.problem : state.problem) && notes?.lines[0] && (
        <p class="notice" role="alert">
          {notes.lines.join("\n")}
          <button class="quiet" onClick={() => setNotes(undefined)}>
            Dismiss
          </button>
        </p>
      )}
      <main>
        {choices ? (
          <View state={state} update={update} choices={choices} />
        ) : (
          !loading.error && <p class="note">Loading the solver…</p>
        )}
      </main>
      <footer>
        Everything runs in your browser, and nothing is sent anywhere. <a href="licences.txt">Licences</a>
      </footer>
      {choices && <OpenDialog isShown={isOpening} choices={choices} onOpen={open} onClose={() => setOpening(false)} />}
    </>
  );
}

const root = document.getElementById("app");
if (root) render(<App />, root);
