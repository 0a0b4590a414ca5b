// Unsaved code, kept in this browser for each account and for each version or competition.

export class Draft {
  /** A bot's draft without a `version` is one that was kept with no note of where it began. */
  constructor(user, target, version) {
    const exact = version ? `${target}&version=${version}` : target;
    this.key = `draft:${user}:${exact}`;
    this.visitorKey = `draft::${exact}`;
  }

  /** The numbers of the versions of a bot that have a draft, newest first. */
  static versions(user, target) {
    const start = `draft:${user}:${target}&version=`;
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(start));
      return keys.map((key) => key.slice(start.length)).sort((a, b) => b - a);
    } catch {
      return [];
    }
  }

  /** What was last kept, or null. An account with no draft takes over one from before signing in. */
  read() {
    try {
      const visitors = localStorage.getItem(this.visitorKey);
      const own = localStorage.getItem(this.key);
      if (own !== null || visitors === null) return own;
      localStorage.setItem(this.key, visitors);
      localStorage.removeItem(this.visitorKey);
      return visitors;
    } catch {
      return null;
    }
  }

  /** Notes that this tab is submitting the draft. It is kept until the site has accepted it. */
  markSent() {
    sessionStorage.setItem("sent-draft", this.key);
  }

  static dropSent() {
    localStorage.removeItem(sessionStorage.getItem("sent-draft"));
    sessionStorage.removeItem("sent-draft");
  }

  /** Keeps `code`, or with null nothing. Returns false if the browser has no room or refuses. */
  write(code) {
    try {
      if (code === null) localStorage.removeItem(this.key);
      else localStorage.setItem(this.key, code);
      return true;
    } catch {
      return false;
    }
  }
}
