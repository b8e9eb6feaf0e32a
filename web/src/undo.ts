// Undo for text boxes. A browser's own knows only what was typed, and garbles a text that a script
// has changed.

const MOST_STEPS = 200;

export class Steps<State> {
  private future: State[] = [];

  constructor(
    public present: State,
    private past: State[],
  ) {}

  /** What an undo would bring back. */
  get previous(): State | undefined {
    return this.past.at(-1);
  }

  add(state: State): void {
    this.past = [...this.past.slice(-MOST_STEPS), this.present];
    this.amend(state);
  }

  /** Makes `state` a part of the last step. */
  amend(state: State): void {
    this.present = state;
    this.future = [];
  }

  /** Says whether there was a step to take. */
  go(direction: Direction): boolean {
    const [from, to] = direction === "undo" ? [this.past, this.future] : [this.future, this.past];
    const state = from.pop();
    if (state === undefined) return false;
    to.push(this.present);
    this.present = state;
    return true;
  }
}

export type Direction = "undo" | "redo";

/** Takes the keys and the menu entries for undo and redo within `element` from the browser. */
export function onUndo(element: HTMLElement, go: (direction: Direction) => void): void {
  const take = (event: Event, direction: Direction): void => {
    event.preventDefault();
    go(direction);
  };
  element.onkeydown = (event) => {
    const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
    if (key === "z" && !event.shiftKey) take(event, "undo");
    else if (key === "z" || key === "y") take(event, "redo");
  };
  element.onbeforeinput = (event) => {
    if (event.inputType === "historyUndo") take(event, "undo");
    if (event.inputType === "historyRedo") take(event, "redo");
  };
}
