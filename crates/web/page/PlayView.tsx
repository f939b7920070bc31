// Move the piece by hand, and learn whether the tour can still be finished.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Board } from "./Board";
import { Legend } from "./Legend";
import { ProblemSettings } from "./ProblemSettings";
import { useLiveQuery } from "./jobs";
import { cellOf, holesOf, nameOf, type Cell, type Problem } from "./problem";
import type { Answer } from "./protocol";
import { quick, searches } from "./queue";
import type { ViewProps } from "./state";
import {
  Picture,
  Section,
  Switch,
  Verdict,
  counted,
  failureMessage,
  sentence,
  useUndoKey,
  type Message,
} from "./widgets";

/** The most vertices of a graph that are offered as a first move. */
const MAX_OFFERED = 200;

/** The squares that the problem itself begins with, which cannot be taken back. */
function givenPath(problem: Problem): Cell[] {
  return (problem.begin ?? (problem.start ? [problem.start] : [])).map((place) => cellOf(problem, place));
}

/** `keep` goes back to so many squares, and `why` folds a reason away. */
function verdictOn(
  answer: Answer,
  problem: Problem,
  path: Cell[],
  keep: (squares: number) => void,
  why: (reason: string) => JSX.Element,
): Message {
  if (answer.status === "unknown") return { tone: "open", title: "Unknown", words: sentence(answer.reason) };
  if (answer.status === "found") {
    const left = answer.tour.length - path.length;
    if (left === 0)
      return {
        tone: "yes",
        title: "Tour complete",
        words: `Every square is visited once${answer.closed ? ", and it closes" : ""}.`,
      };
    if (path.length === 0) return { tone: "plain", title: "Choose a first square", words: "Visit every square once." };
    return { tone: "yes", title: "It can still be finished", words: `${counted(left, "square")} to go.` };
  }
  // The library gives the cause, and then in its last sentence how far to go back.
  const [, cause, advice] = /^this beginning cannot be finished: (.*)\. (.*)$/s.exec(answer.reason) ?? [];
  const kept = answer.completable;
  const canGoBack = kept !== null && kept >= givenPath(problem).length && kept < path.length;
  return {
    tone: "no",
    title: path.length > 0 ? "It cannot be finished" : "This board has no tour",
    words:
      cause && advice ? (
        <>
          {sentence(advice)}
          {why(sentence(cause.replace(/^play the/, "take this")))}
        </>
      ) : (
        sentence(answer.reason)
      ),
    action: canGoBack
      ? [kept === 0 ? "Start again" : `Go back ${counted(path.length - kept, "move")}`, () => keep(kept)]
      : undefined,
  };
}

export function PlayView({ state, update }: ViewProps): JSX.Element {
  const { problem, showsCounts, showsCompletable } = state;
  const given = useMemo(() => givenPath(problem), [problem]);
  const path = state.path.length > given.length ? state.path : given;
  const question = useMemo(() => ({ problem, path }), [problem, path]);
  const options = useLiveQuery(quick, "moves", question);
  const completion = useLiveQuery(searches, "solve", question);
  const description = useLiveQuery(
    quick,
    "describe",
    useMemo(() => ({ problem }), [problem]),
  ).reply;
  // A hint or a refusal is about one position, and goes with the next move.
  const [remark, setRemark] = useState<{ about: typeof question; message?: Message; wantsHint?: boolean }>();
  const { message: refusal, wantsHint } = remark?.about === question ? remark : {};

  const setPath = (path: Cell[], keepsOld = false) => update(() => ({ path }), keepsOld);
  const undo = () => path.length > given.length && setPath(path.slice(0, -1));
  useUndoKey(undo);
  const [showsWhy, setShowsWhy] = useState(false);

  const moves = options.reply?.moves;
  function press(cell: Cell): void {
    const [name, last, isHole] = [nameOf(problem, cell), path.at(-1), holesOf(problem).has(cell)];
    if (!moves) return;
    if (last === undefined ? !isHole : moves.some((move) => move.cell === cell)) return setPath([...path, cell]);
    const fault = isHole
      ? "is a hole"
      : path.includes(cell)
        ? "has been visited"
        : `is no move from ${nameOf(problem, last ?? 0)}`;
    setRemark({ about: question, message: { tone: "open", title: "Not that one", words: `${name} ${fault}.` } });
  }

  const rest = completion.reply?.status === "found" ? completion.reply.tour : undefined;
  const hint = wantsHint ? rest?.[path.length] : undefined;
  const isFull = path.length === description?.squares;
  const tells = showsCompletable || wantsHint || isFull;
  const dead = tells && completion.reply?.status === "none" ? completion.reply : undefined;
  const obstruction = showsWhy || path.length === 0 ? dead : undefined;
  const scene = useMemo(() => {
    const [span, soundFor, isClosed] = [
      description?.squares,
      dead?.completable ?? undefined,
      isFull && problem.closed && Boolean(rest),
    ];
    return {
      problem,
      description,
      path,
      span,
      soundFor,
      isClosed,
      moves,
      showsCounts,
      hint,
      obstruction,
      showsPiece: !isFull,
    };
  }, [problem, description, path, dead, rest, moves, showsCounts, hint, obstruction]);

  function message(): Message | undefined {
    if (hint !== undefined) {
      const words = "A whole tour goes on from there.";
      return {
        tone: "plain",
        title: `Try ${nameOf(problem, hint)}`,
        words,
        action: ["Move there", () => setPath([...path, hint])],
      };
    }
    if (!tells) {
      const isStuck = path.length > 0 && moves?.length === 0;
      const title = isStuck ? "No move is left" : path.length > 0 ? "Your move" : "Choose a first square";
      return { tone: isStuck ? "no" : "plain", title, words: `${counted(path.length, "square")} visited.` };
    }
    const { shown } = completion;
    const why = (reason: string) => (
      <details open={showsWhy} onToggle={(event) => setShowsWhy(event.currentTarget.open)}>
        <summary>Why</summary>
        {reason}
      </details>
    );
    const keep = (squares: number) => completion.reply && setPath(path.slice(0, squares), true);
    return (
      failureMessage(completion, completion.retry) ??
      (shown && verdictOn(shown.reply, problem, shown.request.path ?? [], keep, why))
    );
  }

  const firsts = path.length === 0 ? [...Array(Math.min(problem.graph?.vertices ?? 0, MAX_OFFERED)).keys()] : [];
  return (
    <>
      <div class="stage">
        <Verdict
          job={tells && !refusal ? completion : options}
          isCurrent={Boolean((moves ?? options.error) && (completion.reply ?? failureMessage(completion) ?? !tells))}
          message={refusal ?? failureMessage(options) ?? message()}
        />
        {problem.graph ? (
          <Picture svg={options.shown?.reply.picture} label="The path so far" />
        ) : (
          <Board scene={scene} purpose="moves there" onPress={press} />
        )}
        <div class="below buttons">
          <button disabled={path.length <= given.length} onClick={undo}>
            Undo
          </button>
          <button disabled={isFull} onClick={() => setRemark({ about: question, wantsHint: true })}>
            Hint
          </button>
          <button
            disabled={isFull || (tells && completion.shown?.reply.status !== "found")}
            onClick={() => (rest ? setPath(rest, true) : setRemark({ about: question, wantsHint: true }))}
          >
            Show the rest
          </button>
          <button disabled={path.length <= given.length} onClick={() => setPath([], true)}>
            Start over
          </button>
        </div>
        {obstruction && !problem.graph && <Legend {...obstruction} />}
      </div>
      <aside>
        <Section title="Legal moves">
          <div class="buttons moves" role="group" aria-label="Legal moves">
            {firsts.map((cell) => (
              <button key={cell} onClick={() => press(cell)}>
                {nameOf(problem, cell)}
              </button>
            ))}
            {options.shown?.reply.moves.map(({ cell, onward }, index) => (
              <button key={index} onClick={() => press(cell)}>
                {nameOf(problem, cell)} {showsCounts && <b>{onward}</b>}
              </button>
            ))}
            {firsts.length === MAX_OFFERED && <span class="note">To begin at another vertex, make it the start.</span>}
            {firsts.length === 0 && moves?.length === 0 && (
              <span class="note">{path.length > 0 ? "None." : "Any square."}</span>
            )}
          </div>
          <Switch
            label="Show Warnsdorff counts"
            value={showsCounts}
            onChange={(showsCounts) => update(() => ({ showsCounts }))}
          />
          <p class="note">
            A count is the number of moves onward from that square. Taking the lowest usually leads to a tour.
          </p>
          <Switch
            label="Say whether it can be finished"
            value={showsCompletable}
            onChange={(showsCompletable) => update(() => ({ showsCompletable }))}
          />
        </Section>
        <ProblemSettings state={state} update={update} />
      </aside>
    </>
  );
}
