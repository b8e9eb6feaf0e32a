// The line of the program in a reason for giving no verdict. A reason travels as plain text.

export function atLine(reason: string, line: number | undefined): string {
  return line ? `${reason} See line ${line}.` : reason;
}

export function lineIn(reason: string): number | undefined {
  const [, line] = / See line (\d+)\.$/.exec(reason) ?? [];
  return line ? Number(line) : undefined;
}
