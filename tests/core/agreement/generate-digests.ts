/** `npm run generate -- digests`: digests.json, from the crate. The package has no part in it. */

import { Peer } from '../../../benchmarks/peer/client.ts';
import { writeOrCheck } from '../../../scripts/generate/generated-file.ts';
import { allSets } from '../../model/parameters.ts';
import {
  computeDigests,
  DIGESTS_FILE,
  type DigestsByMessageLength,
} from '../support/recorded-digests.ts';

const peer = await Peer.start();
try {
  const digests: Record<string, DigestsByMessageLength> = {};
  for (const { name } of allSets) {
    digests[name] = await computeDigests(name, (message, key) => peer.sign(message, key));
  }
  writeOrCheck(DIGESTS_FILE, `${JSON.stringify(digests, null, 2)}\n`);
} finally {
  peer.close();
}
