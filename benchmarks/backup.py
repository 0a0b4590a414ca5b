"""Do `arena backup` and `arena restore` take the same memory however many uploads there are?"""

import random

from benchmarks.harness.inside import attach, simple_bot, stack_name, stack_parser
from benchmarks.harness.reporting import print_table
from benchmarks.harness.site import ARENA, scratch_stack
from benchmarks.harness.usage import usage
from bots.submission.archive import zip_files

_WEIGHTS_BYTES = 5_000_000


def report(production: bool, sizes: list[int]) -> None:
    with scratch_stack(production) as stack, scratch_stack(production) as other:
        attach(stack.site)
        from arena.accounts.models import User
        from arena.submissions.bots import create_bot
        from arena.submissions.versions import add_version

        bot = create_bot(User.objects.create(username="owner"), "no-thanks", "heavy")
        rng, file, rows = random.Random(0), stack.site.folder / "site.zip", []
        for uploads in sizes:
            while bot.last_number < uploads:
                files = {"bot.py": simple_bot(10), "weights": rng.randbytes(_WEIGHTS_BYTES)}
                add_version(bot, "bot.zip", zip_files(files))
            _, saving = usage([*ARENA, "backup", file], stack.site.env)
            _, loading = usage([*ARENA, "restore", file, "--replace"], other.site.env)
            sizes_in_mb = (file.stat().st_size / 2**20, saving, loading)
            rows.append([uploads, *(f"{size:.0f} MB" for size in sizes_in_mb)])
    print(stack_name(production))
    print_table(["Uploads of 5 MB", "File", "Backup's peak", "Restore's peak"], rows)


if __name__ == "__main__":
    parser = stack_parser(__doc__)
    parser.add_argument("--uploads", type=int, nargs="+", default=[10, 60])
    arguments = parser.parse_args()
    report(arguments.production, arguments.uploads)
