import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { turboshake256 } from '@noble/hashes/sha3-addons.js';
import fc from 'fast-check';
import { availableBackends } from 'picnic-pq';
import { chooseEngine } from '../../ts/src/engine/choose.ts';
import { createKt256 } from '../../ts/src/formats/kt256.ts';
import { concat, hex } from '../support/helpers.ts';
import { describeWith } from '../support/prerequisites.ts';
import { NODE_24 } from '../tls/support/programs.ts';

const LEAF = 8192;
const pattern = new Uint8Array(17 ** 6).map((_, at) => at % 251);

/** The first 16 bytes of those vectors of RFC 9861, section 5, that have no customisation string. */
const RFC_9861 = {
  0: 'b23d2e9cea9f4904e02bec06817fc10c',
  1: '0d005a194085360217128cf17f91e1f7',
  17: '1ba3c02b1fc514474f06c8979978a905',
  [17 ** 2]: 'de8ccbc63e0f133ebb4416814d4c66f6',
  [17 ** 3]: '647efb49fe9d717500171b41e7f11bd4',
  [17 ** 4]: 'b06275d284cd1cf205bcbe57dccd3ec1',
  [17 ** 5]: '9473831d76a4c7bf77ace45b59f1458b',
  [17 ** 6]: '0652b740d78c5e1f7c8dcc1777097382',
  8191: '3081434d93a4108d8d8a3305b89682ce',
  8192: 'c6ee8e2ad3200c018ac87aaa031cdac2',
};

/** Around the end of each leaf, up to past two batches of the widest lanes, and of a block. */
const EDGES = [
  ...[134, 135, 136, LEAF + 134, LEAF + 135, 257 * LEAF - 1, 257 * LEAF],
  ...Array.from({ length: 26 }, (_, leaf) =>
    [-2, -1, 0, 1].map((by) => (leaf + 1) * LEAF + by),
  ).flat(),
];

function ours(backend, ...parts: Uint8Array[]): string {
  const hash = createKt256(undefined, chooseEngine(backend));
  for (const part of parts) {
    hash.update(part);
  }
  return hex(hash.digest());
}

/** The RFC's tree, plainly, over the TurboSHAKE256 of `@noble/hashes`. */
function plainly(message: Uint8Array): string {
  const input = concat(message, [0]);
  const node = (bytes: Uint8Array, D: number) => turboshake256(bytes, { D, dkLen: 64 });
  if (input.length <= LEAF) {
    return hex(node(input, 0x07));
  }
  const values = [];
  for (let at = LEAF; at < input.length; at += LEAF) {
    values.push(node(input.subarray(at, at + LEAF), 0x0b));
  }
  const count =
    values.length < 256 ? [values.length, 1] : [values.length >> 8, values.length & 255, 2];
  const start = concat(input.subarray(0, LEAF), [3, 0, 0, 0, 0, 0, 0, 0]);
  return hex(node(concat(start, ...values, count, [0xff, 0xff]), 0x06));
}

const atEdges = (hash: (message: Uint8Array) => string) =>
  EDGES.map((length) => hash(pattern.subarray(0, length)));

let expected: string[];
beforeAll(() => {
  expected = atEdges(plainly);
});

describe.each(availableBackends())('KT256 on %s', (backend) => {
  test("gives the RFC's vectors", () => {
    for (const [length, start] of Object.entries(RFC_9861)) {
      expect(ours(backend, pattern.subarray(0, Number(length))).slice(0, 32)).toBe(start);
    }
  });

  test('agrees with the plain tree around each leaf and lane', () => {
    expect(atEdges((message) => ours(backend, message))).toEqual(expected);
  });

  test('is the same wherever the stream is cut', () => {
    const cut = fc.oneof(fc.nat(300), fc.nat(100_000), fc.constantFrom(LEAF, 8 * LEAF, 9 * LEAF));
    const property = fc.property(fc.array(cut), (lengths) => {
      const parts = lengths.map((length, at) => pattern.subarray(at, at + length));
      expect(ours(backend, ...parts)).toBe(ours(backend, concat(...parts)));
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

describeWith({ name: 'Node 24', isPresent: existsSync(NODE_24) }, "Node 24's Web Crypto", () => {
  test('gives the same at those lengths', () => {
    const script = `
      const pattern = new Uint8Array(${Math.max(...EDGES)}).map((_, at) => at % 251);
      for (const length of ${JSON.stringify(EDGES)}) {
        const digest = await crypto.subtle.digest({ name: 'KT256', outputLength: 512 }, pattern.subarray(0, length));
        console.log(Buffer.from(digest).toString('hex'));
      }`;
    const args = ['--no-warnings', '--input-type=module', '--eval', script];
    expect(execFileSync(NODE_24, args, { encoding: 'utf8' }).trim().split('\n')).toEqual(expected);
  });
});
