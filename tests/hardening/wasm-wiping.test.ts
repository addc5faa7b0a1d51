import { keygen } from 'picnic-pq';
import { observedPicnic } from '../engine/support/modules.ts';
import { xor } from '../model/bytes.ts';
import { decodeSecretKey, signerRandomness } from '../model/keys.ts';
import { expandSeeds } from '../model/kkw/hash-trees.ts';
import { PARTY_TREE } from '../model/kkw/proof.ts';
import { Tree } from '../model/kkw/tree.ts';
import { allSets, kkwSets, type Parameters, SALT_BYTES } from '../model/parameters.ts';
import { deriveTape } from '../model/zkbpp/tape.ts';
import { expectError, sampleBytes, utf8, withBitsFlipped } from '../support/helpers.ts';

const STACK_BYTES = 32768;

const message = utf8('a message');

afterEach(() => {
  jest.restoreAllMocks();
});

/** The seeds, and in ZKB++ the key shares, of the first and the last repetition. */
function proofSecrets(set: Parameters, secretKey: Uint8Array, entropy: Uint8Array): Uint8Array[] {
  const key = decodeSecretKey(secretKey);
  const { repetitions, seedBytes } = set;
  const randomness = signerRandomness(
    key,
    message,
    entropy,
    3 * repetitions * seedBytes + SALT_BYTES,
  );
  const seedAt = (offset: number) => randomness.subarray(offset, offset + seedBytes);

  return [0, repetitions - 1].flatMap((t) => {
    if (kkwSets.includes(set)) {
      const salt = randomness.subarray(0, SALT_BYTES);
      const tree = new Tree(repetitions);
      const seeds = expandSeeds(set, tree, [seedAt(SALT_BYTES)], salt, 0);
      return [seeds[0], ...expandSeeds(set, PARTY_TREE, [seeds[tree.firstLeaf + t]], salt, t)];
    }
    const seeds = [0, 1, 2].map((party) => seedAt((3 * t + party) * seedBytes));
    const shares = [0, 1].map(
      (party) => deriveTape(set, seeds[party], randomness.subarray(-SALT_BYTES), t, party).keyShare,
    );
    return [...seeds, ...shares, xor(key.cipherKey, xor(shares[0], shares[1]))];
  });
}

function found(secrets: Uint8Array[], memory: Buffer): number {
  return secrets.filter((secret) => memory.includes(secret.subarray(0, 8))).length;
}

describe.each(['simd', 'scalar'] as const)('the %s module', (build) => {
  describe.each(allSets)('with $name', (set) => {
    const secretsFrom = (label: string) => {
      const seed = sampleBytes(`seed ${label}`, 32);
      const extraEntropy = sampleBytes(`entropy ${label}`, 2 * set.seedBytes);
      return { seed, extraEntropy, secretKey: keygen(set.name, { seed }).secretKey };
    };

    /** The whole memory, stack included, after each operation. The signature itself is blanked. */
    function memoriesAfterEachCall(
      label: string,
      whileSigning?: (memory: Buffer) => void,
    ): Buffer[] {
      const { seed, secretKey, extraEntropy } = secretsFrom(label);
      const damagedKey = withBitsFlipped(secretKey, secretKey.length - 2);
      const memory = () => Buffer.from(memories[0].buffer);
      const { picnic, memories } = observedPicnic({
        build,
        onRead: () => whileSigning?.(memory()),
      });
      const calls = [
        () => picnic.keygen(set.name, { seed }),
        () => picnic.getPublicKey(secretKey),
        () => {
          const signature = picnic.sign(message, secretKey, { extraEntropy });
          const start = memory().indexOf(signature);
          memory().fill(0, start, start + signature.length);
        },
        () => expectError(() => picnic.getPublicKey(damagedKey), 'ERR_INVALID_KEY'),
        () =>
          expectError(() => picnic.sign(message, damagedKey, { extraEntropy }), 'ERR_INVALID_KEY'),
      ];
      const snapshots = calls.map((call) => {
        call();
        return Buffer.from(memory());
      });
      jest.restoreAllMocks();
      return snapshots;
    }

    test('keeps no key, seed or share, though it holds them while it signs', () => {
      const { seed, secretKey, extraEntropy } = secretsFrom('A');
      const secrets = [
        secretKey.subarray(1),
        extraEntropy,
        ...proofSecrets(set, secretKey, extraEntropy),
      ];
      let mostFound = 0;
      const snapshots = memoriesAfterEachCall('A', (memory) => {
        mostFound = Math.max(mostFound, found(secrets, memory));
      });
      expect(mostFound).toBe(secrets.length);
      expect(snapshots.map((memory) => found([seed, ...secrets], memory))).toEqual([0, 0, 0, 0, 0]);
    });

    // This covers the bit-sliced forms too, which no search could recognise.
    test('keeps nothing at all that depends on a secret', () => {
      const others = memoriesAfterEachCall('B');
      for (const [call, memory] of memoriesAfterEachCall('A').entries()) {
        const [words, otherWords] = [memory, others[call]].map(
          ({ buffer }) => new Uint32Array(buffer),
        );
        const differing = words.filter((word, index) => word !== otherWords[index]);
        // The signature's length may stay on the stack.
        expect(differing.length).toBeLessThanOrEqual(call >= 2 ? 1 : 0);
      }
    });

    test('has only zeros wherever signing wrote above the stack', () => {
      const { secretKey } = secretsFrom('A');
      const memory = () => Buffer.from(memories[0].buffer);
      let busy = Buffer.alloc(0);
      const onRead = () => {
        busy = Buffer.from(memory());
      };
      const { picnic, memories } = observedPicnic({ build, onRead });
      picnic.getPublicKey(secretKey);
      const idle = Buffer.from(memory());
      picnic.sign(message, secretKey);

      const written = memory().filter((_, at) => at >= STACK_BYTES && busy[at] !== idle[at]);
      expect(written.length).toBeGreaterThan(100_000);
      expect(written.some((byte) => byte !== 0)).toBe(false);
    });
  });
});
