const lines = [];
require("readline").createInterface({ input: process.stdin })
  .on("line", (line) => lines.push(line))
  .on("close", () => {
    const answers = [];
    while (lines[0] !== "0 0") {
      const [height, width] = lines.shift().split(" ").map(Number);
      const field = lines.splice(0, height);
      const counts = Array.from({ length: height }, () => Array(width).fill(0));
      field.forEach((row, y) => [...row].forEach((cell, x) => {
        if (cell !== "*") return;
        for (const p of [y - 1, y, y + 1])
          for (const q of [x - 1, x, x + 1])
            if (p >= 0 && p < height && q >= 0 && q < width) counts[p][q] = 1;
      }));
      const rows = counts.map((row, y) => row.map((n, x) => (field[y][x] === "*" ? "*" : n)).join(""));
      answers.push(`Field #${answers.length + 1}:\n${rows.join("\n")}`);
    }
    console.log(answers.join("\n\n"));
  });
