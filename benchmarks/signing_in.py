"""A class at one address signs up, and then signs in, all at once. Do others notice?"""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx

from benchmarks.harness.inside import stack_name, stack_parser
from benchmarks.harness.onlooker import HEADINGS, Onlooker, latencies
from benchmarks.harness.reporting import percentile, print_table
from benchmarks.harness.site import scratch_stack

PASSWORD = "a long enough phrase"


def send_together(
    url: str, forms: list[dict[str, str]], onlooker: Onlooker
) -> tuple[list[httpx.Response], list[float]]:
    """Everyone opens the page in a browser of their own, and then all press the button.

    Gives their answers, and the times that the onlooker's pages took meanwhile.
    """
    ready = threading.Barrier(len(forms) + 1, timeout=300)

    def send(form: dict[str, str]) -> httpx.Response:
        # There is no TLS here, and loading the certificates would take longer than the request.
        with httpx.Client(timeout=300, trust_env=False, verify=False) as browser:
            token = browser.get(url).cookies["csrftoken"]
            ready.wait()
            return browser.post(url, data=form | {"csrfmiddlewaretoken": token})

    with ThreadPoolExecutor(len(forms)) as threads:
        sent = [threads.submit(send, form) for form in forms]
        ready.wait()
        others = onlooker.look(until=lambda: all(each.done() for each in sent))
        return [each.result() for each in sent], others


def main() -> None:
    parser = stack_parser(__doc__)
    parser.add_argument("--people", type=int, default=60)
    parser.add_argument("--ladder", choices=["on", "off"], default="on")
    options = parser.parse_args()
    names = [f"student{number:03}" for number in range(options.people)]
    steps = {
        "signup": [{"username": name, "password1": PASSWORD} for name in names],
        "login": [{"login": name, "password": PASSWORD} for name in names],
    }
    rows, refused = [], 0
    with scratch_stack(options.production, ARENA_LADDER=options.ladder) as stack:
        stack.site.serve()
        onlooker = Onlooker(stack.site.url)
        onlooker.look(seconds=5)  # The worker is still starting.
        usual = onlooker.look(seconds=5)
        rows.append(["nobody", "", "", "", *latencies(usual, usual)])
        for page, forms in steps.items():
            address = f"{stack.site.url}/accounts/{page}/"
            answers, others = send_together(address, forms, onlooker)
            let_in = sum(answer.is_redirect for answer in answers)
            refused += len(forms) - let_in
            waits = [answer.elapsed.total_seconds() for answer in answers]
            seconds = (f"{percentile(waits, share):.0f} s" for share in (0.5, 1))
            rows.append([page, str(let_in), *seconds, *latencies(others, usual)])
    print(f"A class of {options.people} on {stack_name(options.production)}\n")
    print_table(["", "Let in", "Median wait", "Longest", *HEADINGS], rows)
    sys.exit(refused > 0)


if __name__ == "__main__":
    main()
