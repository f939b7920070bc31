// Edit a board, and see its tour or the reason that it has none.

import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { Board } from "./Board";
import { Downloads } from "./Downloads";
import { Legend } from "./Legend";
import { MethodSettings, duration } from "./MethodSettings";
import { ProblemSettings } from "./ProblemSettings";
import { Stepper } from "./Stepper";
import { useLiveQuery } from "./jobs";
import type { Scene } from "./paint";
import { endOf, holesOf, nameOf, sidesOf, withEnd, withHoles, type Cell, type Problem } from "./problem";
import type { Answer, Choices } from "./protocol";
import { quick, searches } from "./queue";
import { editProblem, type ViewProps } from "./state";
import {
  CopyButton,
  Picture,
  Section,
  Segments,
  Verdict,
  counted,
  failureMessage,
  sentence,
  useUndoKey,
  type Message,
} from "./widgets";

/** The most vertices of a graph's tour that are listed by name. */
const MAX_LISTED = 2000;

const EVIDENCE: Record<string, string> = {
  "checked-witness": "The proof checker has confirmed this.",
  "complete-search": "You can download the proof, and check it with the command that is shown.",
};

function verdictOn(answer: Answer, problem: Problem): Message {
  if (answer.status === "unknown") return { tone: "open", title: "Unknown", words: sentence(answer.reason) };
  if (answer.status === "none") {
    const words = `${sentence(answer.reason)} ${EVIDENCE[answer.evidence ?? ""] ?? ""}`;
    return { tone: "no", title: problem.closed ? "No closed tour" : "No tour", words };
  }
  const size = problem.graph
    ? `${answer.tour.length.toLocaleString("en")} vertices`
    : counted(answer.tour.length, "square");
  const source = answer.statistics
    ? `Found by ${answer.engine} in ${duration(answer.statistics.seconds)}`
    : "Read from a file";
  return {
    tone: "yes",
    title: `${answer.closed ? "A closed" : "An open"} tour of ${size}`,
    words: `${source}, and verified.`,
  };
}

function overlay(answer: Answer | undefined, step: number | undefined): Partial<Scene> {
  if (answer?.status === "none") return { obstruction: answer };
  if (answer?.status === "unknown") return { path: answer.walk ?? [], showsPiece: true };
  if (!answer) return {};
  const isWhole = step === undefined || step >= answer.tour.length;
  const isClosed = isWhole && answer.closed;
  return { path: answer.tour.slice(0, step), span: answer.tour.length, isClosed, showsPiece: !isWhole };
}

function Command({ text }: { text: string }): JSX.Element {
  return (
    <div class="command">
      <code>{text.split(" ").flatMap((word, index) => [index > 0 && " ", <span key={index}>{word}</span>])}</code>
      <CopyButton label="Copy" text={() => text} />
    </div>
  );
}

function listed(problem: Problem, path: Cell[] = []): string {
  const names = path.slice(-MAX_LISTED).map((cell) => nameOf(problem, cell));
  return [
    ...(path.length > MAX_LISTED ? [`(${counted(path.length - MAX_LISTED, "earlier step")})`] : []),
    ...names,
  ].join(" → ");
}

export function SolveView({ state, update, choices }: ViewProps & { choices: Choices }): JSX.Element {
  const { problem, engine, encoding, tour, step } = state;
  const question = useMemo(() => ({ problem, engine, encoding, tour }), [problem, engine, encoding, tour]);
  const search = useLiveQuery(searches, "solve", question);
  const description = useLiveQuery(quick, "describe", question).shown?.reply;
  const [tool, setTool] = useState<"holes" | "start" | "end">("holes");
  const paintsHoles = useRef(true);

  const isSameSize = (other: Problem) => JSON.stringify(sidesOf(other)) === JSON.stringify(sidesOf(problem));
  const answer = search.shown && isSameSize(search.shown.request.problem) ? search.shown.reply : undefined;
  const scene = useMemo(
    () => ({ problem, description, ...overlay(answer, step) }),
    [problem, description, answer, step],
  );

  const edit = (change: (problem: Problem) => Problem, keepsOld?: boolean) =>
    editProblem({ state, update }, change, keepsOld);
  const paint = (cells: Cell[]) => edit((problem) => withHoles(problem, cells, paintsHoles.current));
  const [past, setPast] = useState<Problem[]>([]);
  const remember = () => setPast([...past.slice(-100), problem]);
  function undo(): void {
    const last = past.at(-1);
    if (last) edit(() => last);
    setPast(past.slice(0, -1));
  }
  useUndoKey(undo);
  function clear(): void {
    remember();
    edit((old) => ({ ...old, holes: [], start: undefined, end: undefined }), true);
  }
  function press(cell: Cell): void {
    remember();
    if (tool !== "holes")
      return edit((problem) => withEnd(problem, tool, endOf(problem, tool) === cell ? undefined : cell));
    paintsHoles.current = !holesOf(problem).has(cell);
    paint([cell]);
  }

  const found = search.reply?.status === "found" ? search.reply : undefined;
  const isMarked = Boolean(problem.holes?.length || problem.start || problem.end);
  return (
    <>
      <div class="stage">
        <Verdict
          job={search}
          isCurrent={Boolean(search.reply ?? failureMessage(search))}
          message={
            failureMessage(search, search.retry) ??
            (search.shown && verdictOn(search.shown.reply, search.shown.request.problem))
          }
        />
        {problem.graph ? (
          <>
            <Picture svg={answer?.picture} label={description?.words ?? "The graph"} />
            <p class="names">{listed(problem, scene.path)}</p>
          </>
        ) : (
          <Board
            scene={scene}
            awaitsAnswer={!search.reply}
            purpose={tool === "holes" ? "makes or fills a hole" : `sets the ${tool}`}
            onPress={press}
            onDrag={tool === "holes" ? paint : undefined}
          />
        )}
        <div class="below">
          {answer?.status === "none" && !problem.graph && <Legend {...answer} />}
          {answer?.status === "found" && (
            <Stepper
              tour={answer.tour}
              step={Math.min(step ?? Infinity, answer.tour.length)}
              onStep={(step) => update(() => ({ step: step < answer.tour.length ? step : undefined }))}
            />
          )}
        </div>
      </div>
      <aside>
        {!problem.graph && (
          <Section title="Edit the board">
            <div class="buttons">
              <Segments
                label="Tool"
                value={tool}
                options={[
                  ["holes", "Holes"],
                  ["start", "Start"],
                  ["end", "End"],
                ]}
                onChange={setTool}
              />
              <button disabled={past.length === 0} onClick={undo}>
                Undo
              </button>
              <button disabled={!isMarked} onClick={clear}>
                Clear
              </button>
            </div>
            <p class="note">A tour visits every square once. Click or drag on the board to change it.</p>
          </Section>
        )}
        <ProblemSettings state={state} update={update} />
        <MethodSettings state={state} update={update} choices={choices} statistics={search.shown?.reply.statistics} />
        <Section title="Download">
          <Downloads
            about={{
              ...question,
              tour: found?.tour,
              foundBy: found?.engine,
              seconds: search.reply?.statistics?.seconds,
            }}
            offers={[
              { kind: "svg", label: "SVG", name: "tour.svg", isDisabled: !search.shown },
              { kind: "svg", label: "PNG", name: "tour.png", isDisabled: !search.shown },
              { kind: "json", label: "JSON", name: "tour.json", isDisabled: !search.shown },
              { kind: "dimacs", label: "DIMACS", name: "tour.cnf" },
              { kind: "proof", label: "Proof", name: "why.proof", isDisabled: search.shown?.reply.status !== "none" },
            ]}
          />
        </Section>
        {description && (
          <Section title="The same from the command line">
            <Command text={description.command} />
            {search.shown?.reply.status === "none" && <Command text={description.check} />}
            {description.file && (
              <Downloads
                about={{ problem }}
                offers={[{ kind: "board", label: `Download ${description.file}`, name: description.file }]}
              />
            )}
          </Section>
        )}
      </aside>
    </>
  );
}
