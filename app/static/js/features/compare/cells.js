// Trees' predictions over a grid: their vote, and where they change. Cells run row by row from the bottom left.

/** @typedef {import("./requests.js").Pictures} Pictures */
/** @typedef {Pictures["grid"]} Grid */
/** @typedef {Pictures["members"][number]["runs"]} Runs */

/** @param {Grid} grid @param {Pick<Runs, "lengths" | "values">} runs */
export function cellsOf({ width, height }, { lengths, values }) {
  const cells = new Float32Array(width * height);
  for (let run = 0, at = 0; run < lengths.length; at += lengths[run++]) cells.fill(values[run], at, at + lengths[run]);
  return cells;
}

/**
 * The vote of the first members. Going from one number of them to another costs only the members between.
 * @param {Pictures} pictures @param {number} classes 0 where they are averaged
 * @returns {(size: number) => {cells: Float32Array, support: Float32Array}} each cell's winner and its share of the votes
 */
export function ballotBox({ grid, members }, classes) {
  const nCells = grid.width * grid.height;
  const totals = classes ? new Uint8Array(nCells * classes) : new Float64Array(nCells);
  let counted = 0;

  /** @param {Runs} runs @param {number} sign */
  function count({ lengths, values }, sign) {
    for (let run = 0, cell = 0; run < lengths.length; run++) {
      const [value, end] = [values[run], cell + lengths[run]];
      if (classes) for (; cell < end; cell++) totals[cell * classes + value] += sign;
      else for (; cell < end; cell++) totals[cell] += sign * value;
    }
  }

  return (size) => {
    while (counted < size) count(members[counted++].runs, 1);
    while (counted > size) count(members[--counted].runs, -1);
    const [cells, support] = [new Float32Array(nCells), new Float32Array(nCells).fill(1)];
    for (let cell = 0; cell < nCells; cell++) {
      const first = cell * classes;
      let winner = 0;
      for (let k = 1; k < classes; k++) if (totals[first + k] > totals[first + winner]) winner = k;
      cells[cell] = classes ? winner : totals[cell] / size;
      if (classes) support[cell] = totals[first + winner] / size;
    }
    return { cells, support };
  };
}

/**
 * How many of some trees have a boundary on the left of each cell, and how many beneath it. A regression's boundary
 * is where it crosses the target's mean.
 * @param {Grid} grid @param {Iterable<Float32Array>} trees @param {boolean} classes
 */
export function boundaries({ width, height }, trees, classes) {
  const [left, beneath] = [new Uint8Array(width * height), new Uint8Array(width * height)];
  for (const cells of trees) {
    const sides = classes ? cells : cells.map((value) => Number(value > 0));
    for (let cell = 1; cell < sides.length; cell++) {
      if (sides[cell] !== sides[cell - 1] && cell % width) left[cell]++;
      if (cell >= width && sides[cell] !== sides[cell - width]) beneath[cell]++;
    }
  }
  return { left, beneath };
}
