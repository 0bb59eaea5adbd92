// The loop of tablegames/leader/simulator/plain.py, as a JavaScript programmer would write it: a baseline.
// Each line of input is a job, and each line of output is its final counts and its CPU time.

const readline = require("node:readline");

/** The colour of the cell at a place, with the cells lined up by colour. */
function colourAt(counts, place) {
  let colour = 0;
  while (place >= counts[colour]) place -= counts[colour++];
  return colour;
}

/** One run. `results` lists what may happen, by six times one colour plus the other. */
function interact(start, results, meetings) {
  const counts = Int32Array.from(start);
  let cells = start.reduce((sum, count) => sum + count);
  for (let meeting = 0; meeting < meetings && cells >= 2; meeting++) {
    const one = colourAt(counts, Math.floor(Math.random() * cells));
    counts[one]--;
    const other = colourAt(counts, Math.floor(Math.random() * (cells - 1)));
    counts[one]++;
    const possible = results[6 * one + other];
    if (possible.length === 0) continue;
    let luck = Math.random();
    for (let index = 0; index < possible.length; index++) {
      const result = possible[index];
      luck -= result.chance;
      if (luck < 0) {
        counts[result.colour] += result.change;
        cells += result.change;
        break;
      }
    }
  }
  return Array.from(counts);
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const { start, results, meetings, runs } = JSON.parse(line);
  const before = process.cpuUsage();
  const ends = Array.from({ length: runs }, () => interact(start, results, meetings));
  const { user, system } = process.cpuUsage(before);
  console.log(JSON.stringify({ ends, seconds: (user + system) / 1e6 }));
});
