import { availableBackends, keygen, sign, verify } from 'picnic-pq';
import { createPool } from 'picnic-pq/pool';
import { chooseEngine } from '../../ts/src/engine/choose.ts';
import { lanesOf } from '../../ts/src/engine/lanes.ts';
import { createWasmEngine } from '../../ts/src/engine/wasm/engine.ts';
import { perform } from '../../ts/src/pool/perform.ts';
import { verifyTask } from '../../ts/src/pool/tasks.ts';
import { verifyTogether } from '../../ts/src/pool/verify-together.ts';
import { moduleBytes, moduleWithMemoryLimit, withItsMemory } from '../engine/support/modules.ts';
import { sampleBytes, sets, withBitsFlipped } from '../support/helpers.ts';
import { fakePool } from './support/fake-worker.ts';
import { goodItem } from './support/inputs.ts';

const MESSAGE_LENGTHS = [0, 1, 32, 135, 136, 168, 1000, 40_000];
const ITEMS_OF_A_SET = 11;

function draw(label: string, limit: number): number {
  return Buffer.from(sampleBytes(label, 4)).readUInt32LE() % limit;
}

/** Valid more often than not, and otherwise wrong in one of five ways. */
function sampleItem(set: string, label: string, context: Uint8Array | undefined) {
  const keys = (name: string) => keygen(set, { seed: sampleBytes(`${label} ${name}`, 32) });
  const { secretKey, publicKey } = keys('signer');
  const length = MESSAGE_LENGTHS[draw(`${label} length`, MESSAGE_LENGTHS.length)];
  const message = sampleBytes(label, length);
  const signature = sign(message, secretKey, { context, extraEntropy: false });
  const place = draw(`${label} place`, signature.length);
  const faults = [
    { signature: withBitsFlipped(signature, place) },
    { signature: signature.subarray(0, place) },
    { signature: withBitsFlipped(signature, 0) },
    { message: Uint8Array.of(...message, 0) },
    { publicKey: keys('stranger').publicKey },
  ];
  const fault = faults[draw(`${label} fault`, 2 * faults.length + 1)];
  return { item: { signature, message, publicKey, ...fault }, context, isValid: !fault };
}

const samples = sets
  .flatMap(({ name }) =>
    Array.from({ length: name.startsWith('picnic3') ? 2 : ITEMS_OF_A_SET }, (_, index) => {
      const label = `${name} ${index}`;
      const context = index % 2 ? sampleBytes(label, 1 + draw(`${label} context`, 255)) : undefined;
      return { ...sampleItem(name, label, context), order: draw(`${label} order`, 2 ** 30) };
    }),
  )
  .sort((a, b) => a.order - b.order);

describe.each(availableBackends())('on %s', (backend) => {
  const engine = chooseEngine(backend);

  test('tasks of mixed sets, keys and contexts get the verdicts of single calls', () => {
    const singles = samples.map(({ item, context }) =>
      verify(item.signature, item.message, item.publicKey, { context }),
    );
    expect(singles).toEqual(samples.map(({ isValid }) => isValid));
    const tasks = samples.map(({ item, context }) => verifyTask(item, context));
    expect(perform(engine, tasks)).toEqual(singles.map((result) => ({ result })));
  });

  test('tasks run in lanes if there are vectors', () => {
    const verdicts = verifyTogether(engine, [verifyTask(goodItem), verifyTask(goodItem)]);
    expect([...verdicts.values()]).toEqual(/portable|scalar/.test(backend) ? [] : [true, true]);
  });

  test.each([
    ['on a worker', async () => (await fakePool({ backend })).pool],
    ['inline', async () => createPool({ backend })],
  ])('a batch gets those verdicts %s', async (_mode, create) => {
    const pool = await create();
    const batch = samples
      .filter(({ context }) => !context)
      .sort((a, b) => a.item.publicKey[0] - b.item.publicKey[0]);
    const verdicts = await pool.verifyBatch(batch.map(({ item }) => item));
    expect(verdicts).toEqual(batch.map(({ isValid }) => isValid));
    await pool.close();
  });
});

test('without memory for lanes, tasks are done one by one', () => {
  const { secretKey, publicKey } = keygen('picnic-L5-UR');
  const item = { ...goodItem, publicKey, signature: sign(goodItem.message, secretKey) };
  const [unlimited, memory] = withItsMemory(() =>
    createWasmEngine(new WebAssembly.Module(moduleBytes('simd'))),
  );
  perform(unlimited, [verifyTask(item)]);
  const engine = createWasmEngine(moduleWithMemoryLimit(memory.buffer.byteLength / 65536));
  const tasks = [verifyTask(item), verifyTask(item)];

  expect(lanesOf(engine)).toBeDefined();
  expect(verifyTogether(engine, tasks).size).toBe(0);
  expect(perform(engine, tasks)).toEqual([{ result: true }, { result: true }]);
});
