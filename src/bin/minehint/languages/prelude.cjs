// CodinGame's globals. Standard input is touched only by a program that calls readline().
let lines;
globalThis.readline = () => {
  lines ??= require("fs").readFileSync(0, "utf8").split(/\r?\n/).reverse();
  return lines.pop() ?? null;
};
globalThis.print = (...values) => console.log(...values);
globalThis.printErr = (...values) => console.error(...values);
