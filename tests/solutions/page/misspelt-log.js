const lines = require("fs").readFileSync(0, "utf8").split("\n");
console.lg("Field #1:", lines[1]);
