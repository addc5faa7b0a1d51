/** What the signer, the service worker and the popup agree on. */

/** Names what the signatures are for. One that the same key made for anything else is refused. */
export const CONTEXT = new TextEncoder().encode('example.com wallet transaction v1');

/** It holds no key and no context: a sender who could choose those could sign anything. */
export interface Envelope {
  /** The text whose UTF-8 bytes were signed. */
  transaction: string;
  /** In base64. */
  signature: string;
}

/** Only `refused` speaks against a transaction. */
export type Verdict =
  | { outcome: 'valid'; transaction: string; signer: string }
  | { outcome: 'refused' | 'unchecked'; reason: string };
