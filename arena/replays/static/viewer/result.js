// The final standings of a game, with each score broken down.

import { figure, html, ordinal, seatName } from "./dom.js";

export function resultPanel(animation) {
  const { scores, ranks, parts } = animation.result;
  const columns = Object.keys(parts[0] ?? {});
  const row = (seat) => {
    const fault = animation.faults.find((one) => one.seat === seat);
    const name = seatName(animation, seat);
    return html(
      "tr",
      { "data-seat": seat },
      html("td", {}, ordinal(ranks[seat])),
      html(
        "th",
        { scope: "row", title: animation.seats[seat].label },
        name,
        fault && html("b", { class: "rp-tag rp-bad" }, fault.kind),
      ),
      html("td", { class: "rp-total" }, figure(scores[seat])),
      columns.map((column) => html("td", {}, figure(parts[seat][column]))),
    );
  };
  const headings = ["Place", "Player", "Score", ...columns];
  const table = html(
    "table",
    {},
    html(
      "thead",
      {},
      html(
        "tr",
        {},
        headings.map((name) => html("th", { scope: "col" }, name)),
      ),
    ),
    html("tbody", {}, [...ranks.keys()].sort((a, b) => ranks[a] - ranks[b]).map(row)),
  );
  const scroller = html("div", { tabindex: 0, role: "group", "aria-label": "Final scores" }, table);
  return html("section", { class: "rp-panel rp-result" }, html("h2", {}, "Result"), scroller);
}
