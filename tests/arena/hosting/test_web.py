"""The real web server, in a thread, beside clients that are slow, silent or too many."""

import resource
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import httpx
import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import path

from arena.accounts.passwords import YieldingHasher
from arena.hosting import connections, gateway, web
from arena.web.errors import LARGEST_BODY
from benchmarks.crowd import HALF_A_HEADER, HALF_AN_UPLOAD, crowd
from benchmarks.harness.waiting import wait_for

DOWNLOAD = b"GET /endless HTTP/1.1\r\nHost: localhost\r\n\r\n"
CHUNK = b"x" * 50_000
seen = SimpleNamespace()


def endless(request):
    def chunks():
        try:
            while True:
                seen.chunks += 1
                yield CHUNK
        finally:
            seen.closed += 1

    return StreamingHttpResponse(chunks())


def broken(request):
    return StreamingHttpResponse(CHUNK * (1 // number) for number in (1, 1, 0))


def sign_in(request):
    seen.signing_in += 1
    return HttpResponse(str(seen.may_sign_in.wait(60)))


urlpatterns = [
    path("", lambda request: HttpResponse(str(len(request.read())))),
    path("endless", endless),
    path("broken", broken),
    path("large", lambda request: HttpResponse(CHUNK * 9)),
    path("unchanged", lambda request: StreamingHttpResponse(status=304)),
    path("login", sign_in, name="account_login"),
]


@pytest.fixture
def site(settings):
    settings.ROOT_URLCONF, settings.ALLOWED_HOSTS = __name__, ["*"]
    settings.MIDDLEWARE = ["arena.web.errors.PrepareBody"]
    vars(seen).update(chunks=0, closed=0, signing_in=0, may_sign_in=threading.Event())
    listener, server = socket.create_server(("127.0.0.1", 0)), web.server(gateway.Gateway())
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2**16)
    url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    thread = threading.Thread(target=server.run, args=([listener],))
    thread.start()
    with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        yield SimpleNamespace(url=url, client=client, server=server, thread=thread)
    seen.may_sign_in.set()
    server.should_exit = True
    thread.join()


def is_closed(client):
    try:
        while client.recv(2**20):
            pass
    except ConnectionResetError:
        pass
    return True


def test_pages_answer_beside_idle_and_stalled_clients_whose_downloads_wait(site):
    with crowd(site.url, [b""] * 100 + [DOWNLOAD, HALF_A_HEADER, HALF_AN_UPLOAD] * 20) as clients:
        assert {reader.recv(12) for reader in clients[100::3]} == {b"HTTP/1.1 200"}
        assert site.client.post("/", content=CHUNK * 10).text == "500000"
        with site.client.stream("GET", "/endless") as answer:
            assert next(answer.iter_bytes(10**6)) == b"x" * 10**6
        wait_for(lambda: seen.closed == 1, "the download that was left to be closed")
        assert seen.chunks < 21 * 100
    wait_for(lambda: seen.closed == 21, "all downloads to be closed")


def test_quiet_clients_are_dropped_but_not_one_who_waits_for_the_site(site, monkeypatch):
    monkeypatch.setattr(connections, "PATIENCE_SECONDS", 0.3)
    with ThreadPoolExecutor() as threads:
        patient = threads.submit(site.client.post, "/login")
        wait_for(lambda: seen.signing_in, "the request")
        with crowd(site.url, [b"", HALF_A_HEADER, HALF_AN_UPLOAD, DOWNLOAD]) as clients:
            wait_for(lambda: seen.closed, "the stalled download to be closed")
            assert all(map(is_closed, clients))
        seen.may_sign_in.set()
        assert patient.result().text == "True"


def test_the_longest_idle_makes_room_when_files_run_short(site, monkeypatch):
    monkeypatch.setattr(resource, "getrlimit", lambda _: (12, 12))
    with crowd(site.url, [b""] * 30) as clients:
        assert site.client.get("/").text == "0"
        assert is_closed(clients[0])
        assert len(site.server.server_state.connections) == 9


def test_a_body_past_the_limit_is_refused_before_it_is_sent(site):
    head = b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n" % 10**11
    with crowd(site.url, [head]) as (client,):
        assert client.recv(12) == b"HTTP/1.1 400"
    assert site.client.post("/", content=iter([CHUNK] * 3)).text == "150000"
    unannounced = iter([bytes(2**20)] * (LARGEST_BODY // 2**20 + 2))
    assert "too large" in site.client.post("/", content=unannounced).text


def test_bodies_and_downloads_under_way_have_a_bound(site, monkeypatch):
    monkeypatch.setattr(gateway, "ALL_BODIES", 300_000)
    monkeypatch.setattr(gateway, "MOST_DOWNLOADS", 1)
    with crowd(site.url, [HALF_AN_UPLOAD, DOWNLOAD]) as (_, reader):
        reader.recv(1)
        wait_for(lambda: site.client.post("/", content=CHUNK * 4).status_code == 503, "a refusal")
        assert site.client.post("/", content=CHUNK).text == "50000"
        assert site.client.get("/endless").status_code == 429
        assert site.client.get("/unchanged").status_code == 304
        assert site.client.get("/large").content == CHUNK * 9
    wait_for(lambda: site.client.post("/", content=CHUNK * 4).is_success, "room")
    wait_for(lambda: site.client.head("/endless").is_success, "a place")


def test_a_download_that_fails_does_not_look_whole(site):
    with pytest.raises(httpx.RemoteProtocolError):
        site.client.get("/broken")


def test_a_stop_finishes_what_is_under_way_and_waits_for_no_stalled_client(site):
    with ThreadPoolExecutor() as threads, crowd(site.url, [b"", HALF_AN_UPLOAD, DOWNLOAD]) as quiet:
        patient = threads.submit(site.client.post, "/login")
        wait_for(lambda: seen.signing_in and seen.chunks, "the requests")
        site.server.should_exit = True
        assert is_closed(quiet[0])
        seen.may_sign_in.set()
        assert patient.result().text == "True"
        site.thread.join()
        assert seen.closed == 1


def test_people_who_sign_in_take_turns_and_leave_the_threads_to_others(site):
    with ThreadPoolExecutor(20) as threads:
        waiting = [threads.submit(site.client.post, "/login") for _ in range(20)]
        wait_for(lambda: len(site.server.server_state.tasks) == 20, "all to arrive")
        assert (site.client.get("/").text, seen.signing_in) == ("0", 1)
        seen.may_sign_in.set()
        assert [each.result().text for each in waiting] == ["True"] * 20


def test_passwords_get_the_very_hash_that_django_makes():
    ours, djangos = YieldingHasher(), PBKDF2PasswordHasher()
    stored = djangos.encode("correct horse", "salt", iterations=10)
    assert ours.verify("correct horse", stored)
    assert not ours.verify("wrong horse", stored)
    assert (ours.algorithm, ours.iterations) == (djangos.algorithm, djangos.iterations)
