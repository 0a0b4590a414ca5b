// Keeps in touch with a hand game on the site: sends the person's move, and waits for the bots'.

import { ask } from "./asking.js";

const POLL_MS = { first: 100, longest: 2000 };

export class Following {
  // The move that the site has yet to confirm. It names the moment that it answers, so it can be
  // sent any number of times and is played once.
  unsent = null;
  #since = 0;
  #run;

  // `heard(news)` gets one of {answer, moved}, {waiting}, {lost}, {signedOut} and {gone}.
  constructor(address, heard) {
    [this.address, this.heard] = [address, heard];
  }

  send(action, moves) {
    this.unsent = new URLSearchParams({ action, moves });
    this.catchUp();
  }

  // Asks until the person is to move, or the game is over. It replaces an earlier call's asking.
  async catchUp() {
    const run = (this.#run = {});
    let [waiting, sending, pause] = [false, Boolean(this.unsent), POLL_MS.first];
    while (run === this.#run) {
      const posted = sending;
      const reply = await (posted ? this.#post() : ask(this.#address(waiting)));
      if (run !== this.#run) return;
      const { status, body } = reply ?? {};
      if (!reply) {
        this.heard({ lost: true });
      } else if (reply.redirected) {
        this.heard({ signedOut: true });
      } else if (posted && status === 403) {
        // Signing in anew changes the token, and the next answer brings the new one.
        sending = false;
      } else if (body.table) {
        if (posted) this.unsent = null;
        this.#take(body, posted);
        sending = Boolean(this.unsent);
        waiting = body.table.status === "bots";
        if (!sending && !waiting) return;
      } else if (body.why) {
        this.heard({ waiting: body });
      } else if (status === 404 || status === 410) {
        const gone = body.detail ?? "This game has been left, or you are signed in as someone else.";
        return this.heard({ gone });
      } else {
        this.heard({ lost: true });
      }
      await new Promise((resume) => setTimeout(resume, pause));
      pause = Math.min(pause * 1.2, POLL_MS.longest);
    }
  }

  #address(waiting) {
    return `${this.address}?since=${this.#since}${waiting ? "&waiting" : ""}`;
  }

  #post() {
    const body = new URLSearchParams(this.unsent);
    this.unsent.set("again", "");
    const headers = { "X-CSRFToken": tokenFields()[0].value };
    return ask(this.#address(false), { method: "POST", body, headers });
  }

  #take(answer, moved) {
    // The page's own forms, such as Leave, need the new token too.
    for (const field of tokenFields()) field.value = answer.token;
    this.#since = answer.table.reel?.frames.at(-1).move ?? 0;
    this.heard({ answer, moved });
  }
}

function tokenFields() {
  return document.getElementsByName("csrfmiddlewaretoken");
}
