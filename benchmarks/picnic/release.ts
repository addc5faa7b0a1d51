/** The last release as a contender, loaded beside today's code. */

import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type * as Package from 'picnic-pq';
import { buildReleased, LAST_RELEASE } from '../../scripts/past-release.ts';
import { type Contender, picnicContender } from '../contenders.ts';

export const releasedName = (backend: Package.BackendName): string => `${LAST_RELEASE} ${backend}`;

/** One for each of these backends that the release has. */
export async function releasedContenders(backends: Package.BackendName[]): Promise<Contender[]> {
  console.error(`Building ${LAST_RELEASE}; the first time takes about a minute.`);
  const entry = join(buildReleased(LAST_RELEASE, 'prepare'), 'dist/esm/index.js');
  const released: typeof Package = await import(pathToFileURL(entry).href);
  return backends
    .filter((backend) => released.availableBackends().includes(backend))
    .map((backend) => picnicContender(releasedName(backend), released.createPicnic({ backend })));
}
