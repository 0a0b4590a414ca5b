"""How an open ladder differs from an event: by what it lacks.

Code and templates ask for the feature that they need, as in `competition.require("finals")` or
`competition.has.finals`, and never which kind of competition they have.
"""

from typing import Literal

Feature = Literal["finals", "grading", "deadline", "end", "organisers", "front_page"]

# Each with the refusal for someone who asks for it all the same.
OPEN_LADDERS_LACK: dict[Feature, str] = {
    "finals": "An open ladder has no finals: it plays all the time.",
    "grading": "An open ladder has no finals, so there is nothing to grade.",
    "deadline": "An open ladder has no deadline to extend.",
    "end": "An open ladder cannot be cancelled, but it can be paused.",
    "organisers": "An open ladder is run by all the organisers of the site.",
    "front_page": "An open ladder has only its leaderboard.",
}
