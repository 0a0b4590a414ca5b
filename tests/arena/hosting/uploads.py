"""Uploading to a live site, through its API."""

from benchmarks.harness.waiting import wait_for


def upload(api, name, source):
    form = {"name": name, "game": "no-thanks"}
    answer = api.post("bots/", data=form, files={"file": ("bot.py", source)})
    assert answer.status_code == 201, answer.text
    return answer.json()["id"]


def verdict(api, bot):
    def ended():
        (version,) = api.get(f"bots/{bot}/").json()["versions"]
        return version["status"] != "checking" and version

    return wait_for(ended, "the check")
