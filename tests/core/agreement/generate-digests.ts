/** `npm run generate -- digests`: rewrites digests.json from the crate. The package has no part in it. */

import { Peer } from '../../../benchmarks/peer/client.ts';
import { allSets } from '../../model/parameters.ts';
import {
  computeDigests,
  type DigestsByMessageLength,
  writeRecordedDigests,
} from '../support/recorded-digests.ts';

const peer = await Peer.start();
try {
  const digests: Record<string, DigestsByMessageLength> = {};
  for (const { name } of allSets) {
    digests[name] = await computeDigests(name, (message, key) => peer.sign(message, key));
  }
  writeRecordedDigests(digests);
} finally {
  peer.close();
}
