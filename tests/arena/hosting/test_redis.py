"""`rediss://`, against a Redis whose certificate signs itself."""

import contextlib
import subprocess
import sys

import pytest

from benchmarks.harness.servers import Redis
from benchmarks.harness.site import Site
from benchmarks.harness.waiting import wait_for
from tests.arena.hosting.loopback import free_port, self_signed
from tests.arena.hosting.uploads import upload, verdict
from tests.bots.referee.matches import SIMPLE
from tests.needs import production_only

pytestmark = [pytest.mark.services, production_only]
NUDGE = """
from arena.hosting import setup_django
setup_django()
from arena.matches import nudges
nudges.send(urgent=True)
"""


@contextlib.contextmanager
def redis_with(certificate):
    port = free_port()
    options = (
        f"--bind 127.0.0.1 --tls-port {port} --tls-auth-clients no "
        f"--tls-cert-file {certificate.file} --tls-key-file {certificate.key}"
    )
    with Redis(*options.split()) as server:
        yield server, f"rediss://127.0.0.1:{port}/0"


@pytest.mark.parametrize(
    ("name", "query", "accepted"),
    [
        ("IP:127.0.0.1", "", False),
        ("IP:127.0.0.1", "?ssl_check_hostname=false", False),
        ("IP:127.0.0.1", "?ssl_cert_reqs=none", True),
        ("DNS:other.example.org", "?ssl_ca_certs={}", False),
        ("DNS:other.example.org", "?ssl_ca_certs={}&ssl_check_hostname=false", True),
    ],
)
def test_the_certificate_is_checked_unless_the_address_says_not_to(tmp_path, name, query, accepted):
    certificate = self_signed(tmp_path, name)
    with redis_with(certificate) as (server, url):
        env = Site(tmp_path, CELERY_BROKER_URL=url + query.format(certificate.file)).env
        done = subprocess.run(
            [sys.executable, "-c", NUDGE], env=env, capture_output=True, text=True
        )
        assert server.client.llen("urgent") == accepted, done.stderr
    assert ("certificate verify failed" in done.stderr) != accepted


def test_a_worker_names_an_untrusted_certificate_and_plays_once_it_is_trusted(new_site, tmp_path):
    certificate = self_signed(tmp_path)
    with redis_with(certificate) as (_, url):
        site = new_site(
            CELERY_BROKER_URL=f"{url}?ssl_ca_certs={certificate.file}", ARENA_LADDER="off"
        )
        site.serve("web")
        api = site.client(site.add_user("owner").token)
        bot = upload(api, "simple", SIMPLE)
        doubting = site.start("worker", CELERY_BROKER_URL=url)
        wait_for(lambda: "certificate verify failed" in site.log, "the worker's complaint", 60)
        doubting.terminate()
        site.start("worker")
        assert verdict(api, bot)["status"] == "ready"
        site.stop()
