// This has to run under Node.js 12.
const fs = require("fs");

// Windows has no /dev/stdin.
for (const name of ["readFileSync", "readFile"]) {
  const read = fs[name];
  fs[name] = (path, ...rest) => read(path === "/dev/stdin" ? 0 : path, ...rest);
}
const { createReadStream, openSync } = fs;
fs.openSync = (path, ...rest) => (path === "/dev/stdin" ? 0 : openSync(path, ...rest));
fs.createReadStream = (path, options) => {
  if (path !== "/dev/stdin") return createReadStream(path, options);
  return createReadStream(null, { ...(typeof options === "string" ? { encoding: options } : options), fd: 0 });
};

// A judge gives Node.js a file to print to. With a pipe, `process.exit` would drop what is waiting.
const pipe = process.stdout._handle;
if (pipe && pipe.setBlocking) pipe.setBlocking(true);

// CodinGame's globals. Standard input is touched only by a program that calls readline().
let lines;
globalThis.readline = () => {
  lines = lines || fs.readFileSync(0, "utf8").split(/\r?\n/).reverse();
  return lines.length > 0 ? lines.pop() : null;
};
globalThis.print = (...values) => console.log(...values);
globalThis.printErr = (...values) => console.error(...values);
