/**
 * The one script that uses the network. The page's policy forbids the page to, and a worker is
 * bound only by the headers of its own script.
 */

import { addTimestamp } from 'picnic-pq/document';
import { codeOf, reasonFor } from '../page/reasons.ts';

export interface StampRequest {
  der: Uint8Array;
  url: string;
}

export type StampReply = { der: Uint8Array<ArrayBuffer> } | { failure: string };

const ADVICE =
  ' An authority must allow requests from web pages (CORS), over HTTPS. For one that does not, ' +
  'save the signature and use the command: picnic-pq timestamp.';

addEventListener('message', async ({ data }: MessageEvent<StampRequest>) => {
  const reply: StampReply = await addTimestamp(data.der, data.url).then(
    (der) => ({ der }),
    (error) => ({
      failure: reasonFor(error) + (codeOf(error) === 'ERR_TIMESTAMP_UNAVAILABLE' ? ADVICE : ''),
    }),
  );
  postMessage(reply);
});
