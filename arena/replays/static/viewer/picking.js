// Turns the legal actions into spots and buttons, and narrows them down click by click.

import { spotKey } from "./spots.js";

// `buttons` are those of games.drawing, and `clicked` the spots chosen so far.
// Returns the buttons to show, and the spots with what a click on each does.
export function narrowed(buttons, clicked, { choose, goOn }) {
  const begins = ({ clicks }) =>
    clicked.every((spot, step) => clicks[step] && spotKey(clicks[step]) === spotKey(spot));
  const left = buttons.filter(begins);
  const unfinished = left.filter(({ clicks }) => clicks.length > clicked.length);
  const bySpot = Map.groupBy(unfinished, ({ clicks }) => spotKey(clicks[clicked.length]));
  const spots = [...bySpot.values()].map((sharing) => {
    const [{ action, words, clicks }] = sharing;
    const spot = clicks[clicked.length];
    if (sharing.length === 1 && clicks.length === clicked.length + 1)
      return { spot, words, action, pick: () => choose(action) };
    const name = spot.name || sharing.map((button) => button.words).join(", or ");
    return { spot, words: name, pick: () => goOn([...clicked, spot]) };
  });
  // A click on the latest choice takes it back.
  const latest = clicked.at(-1);
  if (latest && !bySpot.has(spotKey(latest))) {
    const spot = { ...latest, mark: null, preview: null };
    spots.push({ spot, words: latest.name || "Chosen", chosen: true, pick: () => goOn(clicked.slice(0, -1)) });
  }
  return { spots, buttons: left.filter(({ clicks }) => clicks.length === clicked.length) };
}
