"""The Menorah Game on a table: candles that light, coins that change hands, bids going round."""

from collections.abc import Iterator

from games.drawing import Button, Drawing, Moment, Piece, Table
from games.menorah.drawing import scene, telling
from games.menorah.view import View


class MenorahDrawing(Drawing[View]):
    last_round = {"series": False}
    knows_own_score = True

    def table(self, start: Moment[View]) -> Table:
        return Table(centre=(360, 124), mat=(360, 160), covered_height=110, cloth="#1c3563")

    def pieces(self, moment: Moment[View]) -> Iterator[Piece]:
        return scene.pieces(moment)

    def target(self, view: View) -> str:
        return f"a series of {view.players} rounds" if view.options["series"] else ""

    def words(self, moment: Moment[View], before: View) -> str:
        return telling.words(moment.view, before)

    def is_quiet(self, moment: Moment[View]) -> bool:
        return moment.view.history[-1].action == "pass" and moment.view.phase == "auction"

    def score_parts(self, end: Moment[View], seat: int) -> dict[str, int]:
        earlier = {"Earlier rounds": end.view.totals[seat]} if end.view.round else {}
        return earlier | telling.round_score(end, seat)

    def buttons(self, view: View) -> list[Button]:
        return [telling.button(view, action) for action in view.legal_actions]
