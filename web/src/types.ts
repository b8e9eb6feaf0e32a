// The shapes of what the library says in JSON, and of a program's run.

export interface FormatInfo {
  name: string;
  description: string;
  sample: string;
  telling: string;
}

export interface Refusal {
  message: string;
  help: string | null;
  likelyFormat: string | null;
  place: [line: number, column: number] | null;
  excerpt: [before: string, marked: string, after: string] | null;
}

/** The part of a field from `corner` on that can be shown, as rows of digits and `*`. */
export interface Board {
  size: [rows: number, columns: number];
  corner: [row: number, column: number];
  hints: string[];
}

export interface WrongSquare {
  row: number;
  column: number;
  actual: string | null;
}

export interface Finding {
  verdict: string;
  cause: string | null;
  message: string;
  fix: string | null;
  field: number | null;
  row: number | null;
  column: number | null;
  line: number | null;
  source_line: number | null;
  picture: string[];
  wrong_squares: WrongSquare[];
  input: string;
  expected: string;
  actual: string;
  stderr: string;
}

export interface Report {
  verdict: string;
  /** Only the judge has one. */
  seed: number | null;
  runs: number;
  notes: string[];
  findings: Finding[];
}

/** An input to run, with its limits. */
export interface Wanted {
  input: string;
  milliseconds: number;
  bytes: number;
}

export interface Run {
  output: Uint8Array;
  errors: string;
  /** An exit status, or the verdict that stopped the run. */
  end: string;
  milliseconds: number;
}
