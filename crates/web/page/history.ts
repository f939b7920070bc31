// Keeps the state and the browser's address in step.

import { useEffect, useMemo, useState } from "preact/hooks";
import { INITIAL, fromLink, toLink, type State, type ViewProps } from "./state";

/** The least milliseconds between two changes of the address. Safari allows only a hundred in 30 seconds. */
const PAUSE = 340;

/** Changes are written at once until there are so many in a burst, as when holes are painted or a tour plays. */
const BURST = 10;

class Address {
  state = INITIAL;
  /** The states to write, in order. Each but the last is one that Back should return to. */
  private unwritten: { state: State; isNewEntry: boolean }[] = [];
  private isWriting = false;
  private freeAt = 0;
  private loads = 0;

  constructor(
    private readonly onState: (state: State) => void,
    private readonly onFault: (fault?: string) => void,
  ) {}

  /** A damaged link stays in the address until the first change, so that it can be mended. */
  async load(): Promise<void> {
    const load = ++this.loads;
    this.unwritten = [];
    const read = await fromLink(location.hash).catch((error: Error) => error);
    if (load !== this.loads) return;
    this.onFault(read instanceof Error ? read.message : undefined);
    this.onState((this.state = read instanceof Error ? INITIAL : read));
  }

  update: ViewProps["update"] = (change, keepsOld = false) => {
    this.state = { ...this.state, ...change(this.state) };
    this.onState(this.state);
    const last = this.unwritten.at(-1);
    if (last && !keepsOld) last.state = this.state;
    else this.unwritten.push({ state: this.state, isNewEntry: keepsOld });
    if (!this.isWriting) void this.write();
  };

  private async write(): Promise<void> {
    this.isWriting = true;
    while (this.unwritten.length > 0) {
      this.freeAt = Math.max(this.freeAt, performance.now()) + PAUSE;
      await new Promise((resolve) => setTimeout(resolve, this.freeAt - performance.now() - BURST * PAUSE));
      const [next, load] = [this.unwritten.shift(), this.loads];
      try {
        const link = next && (await toLink(next.state));
        if (link && load === this.loads) history[next.isNewEntry ? "pushState" : "replaceState"](null, "", link);
        this.onFault(undefined);
      } catch (error) {
        this.onFault((error as Error).message);
      }
    }
    this.isWriting = false;
  }
}

/** The state, which is missing until the address has been read, and any fault of the link. */
export function useLinkedState(): { state?: State; update: ViewProps["update"]; fault?: string } {
  const [state, setState] = useState<State>();
  const [fault, setFault] = useState<string>();
  const address = useMemo(() => new Address(setState, setFault), []);
  useEffect(() => {
    const load = () => void address.load();
    load();
    addEventListener("popstate", load);
    return () => removeEventListener("popstate", load);
  }, [address]);
  return { state, update: address.update, fault };
}
