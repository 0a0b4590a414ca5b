"""What does a click cost, early and late in a long game of No Thanks! played by hand?"""

import time
from typing import Any

import msgspec

import games
from benchmarks.harness.inside import attach, stack_name, stack_parser
from benchmarks.harness.reporting import percentile, print_table
from benchmarks.harness.site import scratch_stack
from bots import house
from bots.match import MatchSpec, Player
from bots.referee import Referee

_CLICKS = 15
_OPTIONS = {"play_to": 1_000_000}


def measure(referee: Referee, moves: int) -> list[object]:
    """It asks as the table's script does: the move, and then what the bots have replied."""
    from django.test import Client

    from arena.accounts.models import User
    from arena.jobs.heartbeat import Heartbeat
    from arena.jobs.playing import play_next
    from arena.play import hand_games

    game, person = games.get("no-thanks"), User.objects.create(username=f"person{moves}")
    hand_game = hand_games.start(person, game, _OPTIONS, ["starter"] * 3, seat=0)
    table = [Player("starter", house.submission(game, "starter"))] * 4
    played = referee.play(MatchSpec(game.name, _OPTIONS, table, 1, bytes(hand_game.seed)))
    hand_game.actions = played.games[0].record.actions[:moves]
    hand_game.save()
    heartbeat, browser = Heartbeat("benchmark"), Client(headers={"Host": "localhost"})
    play_next(referee, heartbeat)
    browser.force_login(person)
    address = f"/play/{hand_game.pk}/state.json"

    def ask(method: Any, since: int, form: object = None) -> tuple[Any, int, float]:
        began = time.thread_time()
        body = method(f"{address}?since={since}", form).content
        spent = time.thread_time() - began
        return msgspec.json.decode(body)["table"], len(body), spent

    ask(browser.get, 0)
    shown, whole_size, whole_cpu = ask(browser.get, 0)
    clicks = []
    for _ in range(_CLICKS):
        move = {"action": shown["buttons"][0]["action"], "moves": shown["moves"]}
        shown, sent, moving = ask(browser.post, shown["moves"], move)
        began = time.perf_counter()
        play_next(referee, heartbeat)
        turn = time.perf_counter() - began
        shown, fetched, fetching = ask(browser.get, shown["reel"]["frames"][-1]["move"])
        clicks.append((sent + fetched, moving + fetching, turn))
    size, cpu, turn = (percentile(each, 0.5) for each in zip(*clicks, strict=True))
    click = [f"{size / 1000:.0f} kB", f"{1000 * cpu:.0f} ms", f"{1000 * turn:.0f} ms"]
    return [len(hand_game.actions), *click, f"{whole_size / 1000:,.0f} kB, {whole_cpu:.2f} s"]


def main() -> None:
    parser = stack_parser(__doc__)
    parser.add_argument("--moves", type=int, nargs="+", default=[20, 6000])
    options = parser.parse_args()
    with scratch_stack(options.production) as stack, Referee() as referee:
        attach(stack.site)
        rows = [measure(referee, moves) for moves in options.moves]
    print(stack_name(options.production))
    print_table(["Move", "A click sends", "Web CPU", "The bots' turn", "A reload"], rows)


if __name__ == "__main__":
    main()
