import { createLattice } from 'picnic-pq/lattice';
import { moduleBytes, withItsMemory } from '../engine/support/modules.ts';
import { sampleBytes } from '../support/helpers.ts';

describe.each(['simd', 'scalar'])(
  "the %s module's memory is the same, whatever the secrets",
  (build) => {
    test.each(['newhope512', 'newhope1024', 'newhope512cpa', 'newhope1024cpa', 'bcns'])(
      'after %s',
      (name) => {
        const module = new WebAssembly.Module(moduleBytes(`lattice-${build}`));
        const [kem, memory] = withItsMemory(() => createLattice({ module })[name]);

        function snapshotsOf(label: string): Buffer[] {
          const snapshots: Buffer[] = [];
          const watched = (result) => {
            snapshots.push(Buffer.from(memory.buffer.slice(0)));
            return result;
          };
          const { secretKey, publicKey } = watched(
            kem.keygen({ seed: sampleBytes(label, kem.lengths.seed) }),
          );
          const { cipherText } = watched(
            kem.encapsulate(publicKey, { coins: sampleBytes(`${label} coins`, kem.lengths.coins) }),
          );
          watched(kem.decapsulate(cipherText, secretKey));
          watched(kem.decapsulate(cipherText.reverse(), secretKey));
          return snapshots;
        }

        snapshotsOf('to let the memory grow');
        const [first, second] = ['one', 'another'].map(snapshotsOf);
        expect(first.map((snapshot, at) => snapshot.equals(second[at]))).toEqual([
          true,
          true,
          true,
          true,
        ]);
      },
    );
  },
);
