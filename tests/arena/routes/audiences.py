"""Whom each route lets in, when it names the owner's things in the organiser's competition.

The first rule that fits decides. A new route must fit one.
"""

EVERYONE = {"owner", "outsider", "organiser", "anonymous"}
SIGNED_IN = {"owner", "outsider", "organiser"}
INSIDERS = {"owner", "organiser"}
OWNER = {"owner"}
ORGANISER = {"organiser"}
OPERATOR = set()

# Patterns for "METHOD route", with each parameter written as `_`.
API = [
    (r"GET (schema|docs|games|games/_|kit)/", EVERYONE),
    (r"GET me/(deadlines/|export/|tokens/|uploads/)?", SIGNED_IN),
    (r"DELETE me/(tokens|uploads)/_/", OWNER),
    (r"GET bots/_/versions/_/(source|diff|practice|forecast)/", INSIDERS),
    (r"GET bots/_/milestones/", EVERYONE),
    (r"GET bots/(_/(versions/(_/((rating|history|opponents)/)?)?)?)?", EVERYONE),
    (r"POST (bots|tries|challenges)/", SIGNED_IN),
    (r"POST (bots/_/versions|matches)/_/reviews/|GET reviews/_/", INSIDERS),
    (r"GET reviews/", SIGNED_IN),
    (r"(POST|PATCH) bots/_/.*", OWNER),
    (r"GET matches/_/logs/_/", INSIDERS),
    (r"GET matches/(_/)?(records/)?", EVERYONE),
    (r"\w+ comparisons/", SIGNED_IN),
    (r"\w+ comparisons/_/.*", OWNER),
    (r"GET competitions/(_/)?", EVERYONE),
    (r"GET competitions/_/(progress|standings|tables|results|archive|announcements)/", EVERYONE),
    (r"GET competitions/_/earlier-ladders/(_/standings/)?", EVERYONE),
    (r"GET competitions/_/marks/", SIGNED_IN),
    (r"GET competitions/_/membership/", OWNER),
    (r"\w+ competitions/_/(membership|team)/", SIGNED_IN),
    (r"\w+ competitions/.*", ORGANISER),
]

PAGES = [
    (r"\w+ (healthz|start/|chances/|kit/.*|games/.*|ladders/.*|screen/.*|)", EVERYONE),
    (r"\w+ (metrics|operations/.*)", OPERATOR),
    (r"\w+ accounts/people/.*", ORGANISER),
    (r"\w+ accounts/tokens/.*", OWNER),
    (r"\w+ accounts/invitations/_/", EVERYONE),
    (r"\w+ (accounts/.*|my/(bots|uploads)/|upload/|play/)", SIGNED_IN),
    (r"GET editor/", EVERYONE),
    (r"POST editor/", SIGNED_IN),
    (r"\w+ bots/_/versions/_/(changes|download|faults|practice)/", INSIDERS),
    (r"\w+ bots/(_/(versions/(_/(statistics/)?)?)?)?", EVERYONE),
    (r"\w+ (bots/_/versions/_/reviews|matches/_/(games/_/)?review|reviews/_)/", INSIDERS),
    (r"\w+ bots/_/challengers/", SIGNED_IN),
    (r"\w+ (bots|trials|comparisons|play)/_/.*", OWNER),
    (r"\w+ matches/_/logs/_/", INSIDERS),
    (r"\w+ matches/(records/|_/(records/|games/_/.*)?)?", EVERYONE),
    (r"\w+ competitions/(new/|_/manage/.*|_/exports/_)", ORGANISER),
    (r"\w+ competitions/_/marks/", SIGNED_IN),
    (r"\w+ competitions/(join/|_/team/)", SIGNED_IN),
    (r"\w+ competitions/(_/((standings|rounds)/)?)?", EVERYONE),
]
