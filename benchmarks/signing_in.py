"""A class at one address signs up, and then signs in, all at the same moment."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx

from benchmarks.harness.inside import stack_name, stack_parser
from benchmarks.harness.reporting import percentile, print_table
from benchmarks.harness.site import scratch_stack

PASSWORD = "a long enough phrase"


def send_together(url: str, forms: list[dict[str, str]]) -> list[httpx.Response]:
    """Everyone opens the page in a browser of their own, and then all press the button."""
    ready = threading.Barrier(len(forms), timeout=300)

    def send(form: dict[str, str]) -> httpx.Response:
        # There is no TLS here, and loading the certificates would take longer than the request.
        with httpx.Client(timeout=300, trust_env=False, verify=False) as browser:
            token = browser.get(url).cookies["csrftoken"]
            ready.wait()
            return browser.post(url, data=form | {"csrfmiddlewaretoken": token})

    with ThreadPoolExecutor(len(forms)) as threads:
        return list(threads.map(send, forms))


def main() -> None:
    parser = stack_parser(__doc__)
    parser.add_argument("--people", type=int, default=150)
    options = parser.parse_args()
    names = [f"student{number:03}" for number in range(options.people)]
    steps = {
        "signup": [{"username": name, "password1": PASSWORD} for name in names],
        "login": [{"login": name, "password": PASSWORD} for name in names],
    }
    rows, refused = [], 0
    with scratch_stack(options.production, ARENA_WEB_PROCESSES="4") as stack:
        stack.site.serve()
        for page, forms in steps.items():
            answers = send_together(f"{stack.site.url}/accounts/{page}/", forms)
            let_in = sum(answer.is_redirect for answer in answers)
            refused += len(forms) - let_in
            waits = [answer.elapsed.total_seconds() for answer in answers]
            rows.append([page, let_in, *(f"{percentile(waits, p):.0f} s" for p in (0.5, 1))])
    print(f"A class of {options.people} on {stack_name(options.production)}\n")
    print_table(["", "Let in", "Median wait", "Longest"], rows)
    sys.exit(refused > 0)


if __name__ == "__main__":
    main()
