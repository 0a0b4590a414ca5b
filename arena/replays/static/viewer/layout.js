// Seats the mats clockwise around the centre, in whichever arrangement draws largest.

const GAP = 16;
const MARGIN = 14;
const MIDDLE = -1;
const SMALLEST_LEGIBLE = 0.62;

function span(from, to) {
  return Array.from({ length: Math.max(0, to - from) }, (_, index) => from + index);
}

// Each arrangement is rows of areas. `seats[0]` sits at the bottom.
function arrangements(seats) {
  const pick = (indexes) => indexes.map((index) => seats[index]);
  const count = seats.length;
  const found = [];
  for (const sides of [0, 1]) {
    const rest = count - 2 * sides;
    if (rest < 0) continue;
    const below = sides ? Math.ceil(rest / 2) : Math.max(1, Math.floor(rest / 2));
    const middle = sides ? [seats[below], MIDDLE, seats[count - 1]] : [MIDDLE];
    const above = pick(span(below + sides, count - sides));
    found.push([above, middle, pick(span(0, below)).reverse()].filter((row) => row.length));
  }
  if (count % 2 && count > 3) {
    const half = (count + 1) / 2;
    const pairs = span(1, half).map((index) => [seats[index], seats[count - index]]);
    found.push([...pairs.slice(1).reverse(), [MIDDLE], pairs[0], [seats[0]]]);
  }
  return found;
}

function measure(rows, size) {
  const across = (row) => row.reduce((sum, area) => sum + size(area)[0] + GAP, -GAP);
  const width = Math.max(...rows.map(across)) + 2 * MARGIN;
  const origins = new Map();
  let top = MARGIN;
  for (const row of rows) {
    const tall = Math.max(...row.map((area) => size(area)[1]));
    let left = (width - across(row)) / 2;
    for (const area of row) {
      origins.set(area, [left, top + (tall - size(area)[1]) / 2]);
      left += size(area)[0] + GAP;
    }
    top += tall + GAP;
  }
  return { origins, width, height: top - GAP + MARGIN };
}

// Takes the areas' sizes, and the seat that looks on or null.
// Returns each area's corner, and the whole size.
export function arrange(centre, mats, watcher, width, height) {
  const size = (area) => (area === MIDDLE ? centre : mats[area]);
  const seats = mats.map((_, index) => (index + (watcher ?? 0)) % mats.length);
  const scale = (layout) => Math.min(width / layout.width, height / layout.height);
  const best = arrangements(seats)
    .map((rows) => measure(rows, size))
    .reduce((one, other) => (scale(other) > scale(one) ? other : one));
  if (width / best.width >= SMALLEST_LEGIBLE) return best;
  // On a phone: one column, with the watcher's mat and the centre nearest to the buttons.
  const column = watcher === null ? [MIDDLE, ...seats] : [...seats.slice(1), MIDDLE, seats[0]];
  return {
    ...measure(
      column.map((area) => [area]),
      size,
    ),
    narrow: true,
  };
}
