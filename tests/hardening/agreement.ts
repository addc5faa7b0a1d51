/**
 * `npm run check -- agreement [--cases N] [--seed TEXT]`: compares the package with the Rust crate
 * on random keys and messages, and on mutations of their signatures.
 */

import assert from 'node:assert/strict';
import { parseArgs } from 'node:util';
import {
  availableBackends,
  createPicnic,
  type ParameterSet,
  type Picnic,
  parameterSets,
} from 'picnic-pq';
import { Peer } from '../../benchmarks/peer/client.ts';
import { concat, equal, flipBit } from '../model/bytes.ts';
import { sampleBytes } from '../support/helpers.ts';

const { values } = parseArgs({
  options: {
    cases: { type: 'string', default: '3000' },
    seed: { type: 'string', default: String(Date.now()) },
  },
});

let draws = 0;
const randomBytes = (length: number): Uint8Array =>
  sampleBytes(`${values.seed} ${draws++}`, length);
const randomBelow = (limit: number): number => Buffer.from(randomBytes(4)).readUInt32LE() % limit;

const MUTATIONS: Record<string, (signature: Uint8Array) => Uint8Array> = {
  'a flipped bit': (signature) => flipBit(signature, randomBelow(8 * signature.length)),
  'a flipped bit near the start': (signature) => flipBit(signature, randomBelow(8 * 150)),
  'swapped blocks': (signature) => {
    const at = randomBelow(signature.length - 32);
    const part = (start: number, end?: number) => signature.subarray(start, end);
    return concat(part(0, at), part(at + 16, at + 32), part(at, at + 16), part(at + 32));
  },
  'a cut': (signature) => signature.subarray(0, signature.length - 1 - randomBelow(200)),
  'appended bytes': (signature) => concat(signature, randomBytes(1 + randomBelow(20))),
};

async function compareOnce(peer: Peer, picnic: Picnic, set: ParameterSet): Promise<void> {
  const { secretKey, publicKey } = picnic.keygen(set.name, { seed: randomBytes(32) });
  const message = randomBytes(randomBelow(600));
  const theirs = await peer.sign(message, secretKey);
  assert(equal(picnic.sign(message, secretKey, { extraEntropy: false }), theirs), 'same bytes');
  assert(picnic.verify(theirs, message, publicKey), "we accept the crate's signature");
  const ours = picnic.sign(message, secretKey, { extraEntropy: randomBytes(24 + 8 * set.level) });
  assert(await peer.verify(ours, message, publicKey), 'the crate accepts our signature');

  for (const [name, mutate] of Object.entries(MUTATIONS)) {
    const mutated = mutate(randomBelow(2) ? ours : theirs);
    assert(!picnic.verify(mutated, message, publicKey), `we refuse ${name}`);
    assert(!(await peer.verify(mutated, message, publicKey)), `the crate refuses ${name}`);
  }
}

const sets = Object.values(parameterSets);
const backends = availableBackends().map((backend) => createPicnic({ backend }));
const cases = Number(values.cases);
assert(Number.isInteger(cases) && cases > 0, '--cases takes a positive whole number');
console.log(`Seed ${values.seed}, on ${availableBackends().join(', ')}.`);

const peer = await Peer.start();
for (let index = 0; index < cases; index++) {
  const set = sets[index % sets.length];
  const picnic = backends[Math.floor(index / sets.length) % backends.length];
  await compareOnce(peer, picnic, set).catch((cause) => {
    throw new Error(`Case ${index} failed: ${set.name} on ${picnic.backend}.`, { cause });
  });
}
peer.close();
console.log(`${cases} keys and messages agree in both directions.`);
console.log(`Both refused all ${cases * Object.keys(MUTATIONS).length} mutated signatures.`);
