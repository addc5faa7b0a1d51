import { check } from './check.ts';

// The browser stops an idle service worker and starts it for the next message, so the listener is
// added at once. Verifying is synchronous and needs no set-up.
chrome.runtime.onMessage.addListener((json, _sender, respond) => {
  try {
    respond(check(String(json), Uint8Array.from(PINNED_KEY)));
  } catch (error) {
    respond({ outcome: 'unchecked', reason: String(error) });
  }
});
