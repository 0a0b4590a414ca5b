// The editor leads here once its code is stored as a version, so the draft is no longer needed.
import { Draft } from "./drafts.js";

if (location.hash === "#submitted") {
  history.replaceState(null, "", location.pathname);
  Draft.dropSent();
}
