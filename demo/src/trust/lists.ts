/** The revocation lists that are kept with a trusted root. */

import { type CrlInfo, readCrl, verifyCrl } from 'picnic-pq/x509';
import type { Anchor } from './anchors.ts';
import type { Party } from './party.ts';

/** The new one replaces an earlier list only if nothing is lost by that. */
export async function withList(
  { anchors, lists }: Pick<Party, 'anchors' | 'lists'>,
  pem: string,
): Promise<string[]> {
  const list = readCrl(pem);
  // An intermediate's list cannot be checked here. Verify does that, once it has the certificate.
  const namesakes = anchors.filter(({ subject }) => subject === list.issuer);
  const [issuer] = await filter(namesakes, (anchor) => isSignedBy(pem, anchor));
  if (!issuer && namesakes.length > 0) {
    throw new Error(
      'That list bears the name of this root, but is forged, damaged or from another key.',
    );
  }
  const siblings = await filter(lists, async (each) => !!issuer && isSignedBy(each, issuer));
  if (siblings.some((each) => each !== pem && supersedes(readCrl(each), list))) {
    throw new Error('You have a newer list from this issuer already.');
  }
  const replaced = [pem, ...siblings.filter((each) => supersedes(list, readCrl(each)))];
  return [...lists.filter((each) => !replaced.includes(each)), pem];
}

function isSignedBy(list: string, { pem }: Anchor): Promise<boolean> {
  return verifyCrl(list, { issuer: pem }).then(
    () => true,
    () => false,
  );
}

function supersedes(list: CrlInfo, other: CrlInfo): boolean {
  const entries = new Set(list.revoked.map((entry) => JSON.stringify(entry)));
  return (
    list.thisUpdate >= other.thisUpdate &&
    (list.number ?? 0) > (other.number ?? 0) &&
    other.revoked.every((entry) => entries.has(JSON.stringify(entry)))
  );
}

async function filter<Item>(
  items: Item[],
  test: (item: Item) => Promise<boolean>,
): Promise<Item[]> {
  const passes = await Promise.all(items.map(test));
  return items.filter((_, at) => passes[at]);
}
