from django.core.files.uploadedfile import SimpleUploadedFile
from rest_framework.test import APIClient

from arena.accounts.tokens import create_token

CHATTY = b"def act(view):\n    print('secret thought')\n    return 'take'\n"

CUP = "competitions/cup/"


class Caller:
    """Calls routes under /api/v1/ with a real token, or with none for `Caller(None)`."""

    def __init__(self, user):
        self.client = APIClient()
        if user is not None:
            self.token, key = create_token(user, "test")
            self.client.credentials(HTTP_AUTHORIZATION=f"Token {key}")

    def get(self, route, **query):
        return self.client.get(f"/api/v1/{route}", query or None)

    def send(self, method, route, **body):
        return getattr(self.client, method)(f"/api/v1/{route}", body, format="json")

    def upload(self, route, data=CHATTY, filename="bot.py", **fields):
        file = SimpleUploadedFile(filename, data)
        return self.client.post(f"/api/v1/{route}", fields | {"file": file}, format="multipart")

    def enter(self, name="mine", data=CHATTY, **fields):
        """Enters a bot, and gives its route."""
        response = self.upload("bots/", data, **{"name": name, "game": "no-thanks"} | fields)
        assert response.status_code == 201, response.json()
        return f"bots/{response.json()['id']}/"


def listed(organiser_api, route):
    return organiser_api.get(CUP + route).json()["results"]
