import { createHash } from 'node:crypto';
import { createRequire } from 'node:module';
import { bundle } from '../packaging/support/bundle.ts';
import { inConsumer } from '../packaging/support/project.ts';
import { withSite } from '../packaging/support/sites.ts';
import { describeWithBrowser, type OpenPage, pagesIn } from '../support/browsers/describe.ts';

const SOFTWARE_ADAPTER = [
  '--enable-unsafe-webgpu',
  '--use-webgpu-adapter=swiftshader',
  '--enable-unsafe-swiftshader',
];
/** It forbids WebAssembly. */
const POLICY = "default-src 'self'";

const sampleBlocks = (count: number): Buffer =>
  createHash('shake128', { outputLength: 256 * count })
    .update(`${count} blocks`)
    .digest();

function onCpu(blocks: Uint8Array): string {
  const { swifftxCompress } = createRequire(inConsumer('cpu.cjs'))('picnic-pq/lattice');
  return Buffer.from(swifftxCompress(blocks)).toString('hex');
}

async function runInPage(openPage: OpenPage, action: unknown, argument?: unknown) {
  const visit = async (url: string) =>
    (await openPage(url)).evaluate(`(${action})(${JSON.stringify(argument)})`);
  return withSite({ '/page.mjs': await bundle('lattice/page.mjs') }, visit, POLICY);
}

test('the GPU entry carries no WebAssembly', async () => {
  expect(await bundle('lattice/page.mjs')).not.toMatch(/WebAssembly|0061736d/);
});

describeWithBrowser('chromium', 'the SWIFFTX shader on a software adapter', () => {
  const openPage = pagesIn('chromium', SOFTWARE_ADAPTER);
  const evaluate = (action, argument?) => runInPage(openPage, action, argument);

  test('equals the CPU, with calls under way at once and their inputs reused', async () => {
    const batches = [...[0, 1, 63, 500].map(sampleBlocks), Buffer.alloc(512).fill(0xff, 256)];
    const outputs = await evaluate(
      async (inputs: string[]) => {
        const gpu = await createSwifftxGpu();
        const calls = inputs.map(async (input) => {
          const blocks = Uint8Array.fromHex(`00${input}`).subarray(1);
          const call = gpu.compress(blocks);
          blocks.fill(0);
          return (await call).toHex();
        });
        return Promise.all(calls);
      },
      batches.map((batch) => batch.toString('hex')),
    );
    expect(outputs).toEqual(batches.map(onCpu));
  });

  test('splits a batch to fit each limit of the device', async () => {
    const blocks = sampleBlocks(250);
    const outcomes = await evaluate(async (input: string) => {
      const counts = [];
      const { dispatchWorkgroups } = GPUComputePassEncoder.prototype;
      GPUComputePassEncoder.prototype.dispatchWorkgroups = function (count) {
        counts.push(count);
        dispatchWorkgroups.call(this, count);
      };
      const device = await (await navigator.gpu.requestAdapter()).requestDevice();
      const results = [];
      // A device never has less than WebGPU's default limits, so this one is made to report less.
      for (const lowered of [
        { maxComputeWorkgroupsPerDimension: 100 },
        { maxStorageBufferBindingSize: 100 * 256 + 4 },
        { maxBufferSize: 100 * 256 },
      ]) {
        const ample = {
          maxComputeWorkgroupsPerDimension: 1e4,
          maxStorageBufferBindingSize: 1e6,
          maxBufferSize: 1e6,
        };
        Object.defineProperty(device, 'limits', {
          value: { ...ample, ...lowered },
          configurable: true,
        });
        const gpu = await createSwifftxGpu({ device });
        const output = await gpu.compress(Uint8Array.fromHex(input));
        results.push({ output: output.toHex(), counts: counts.splice(0) });
      }
      return results;
    }, blocks.toString('hex'));
    expect(outcomes).toEqual(new Array(3).fill({ output: onCpu(blocks), counts: [100, 100, 50] }));
  });

  test('gives codes for a wrong length, after close, and when the device is lost', async () => {
    const outcomes = await evaluate(async () => {
      const outcomeOf = (call) =>
        call.then(
          () => 'done',
          (error) => `${error.code}: ${error.message}`,
        );
      const block = new Uint8Array(256);
      const device = await (await navigator.gpu.requestAdapter()).requestDevice();
      const [first, second] = [
        await createSwifftxGpu({ device }),
        await createSwifftxGpu({ device }),
      ];
      const wrongLength = await outcomeOf(first.compress(block.subarray(1)));
      const interrupted = outcomeOf(first.compress(block));
      first.close();
      const closed = [await interrupted, await outcomeOf(first.compress(block))];
      const neighbour = await outcomeOf(second.compress(block));
      const underWay = outcomeOf(second.compress(block));
      device.destroy();
      const lost = [await underWay, await outcomeOf(second.compress(block))];
      return { wrongLength, closed, neighbour, lost };
    });
    const twice = (pattern: RegExp) => new Array(2).fill(expect.stringMatching(pattern));
    expect(outcomes).toEqual({
      wrongLength: expect.stringMatching(/^ERR_INVALID_ARGUMENT: .* not 255/),
      closed: twice(/^ERR_BACKEND_UNAVAILABLE: .* closed/),
      neighbour: 'done',
      lost: twice(/^ERR_BACKEND_UNAVAILABLE: .* lost/),
    });
  });
});

describeWithBrowser('chromium', 'the GPU entry with no adapter', () => {
  const openPage = pagesIn('chromium', ['--disable-gpu']);

  test('gives a code', async () => {
    const failure = await runInPage(openPage, () =>
      createSwifftxGpu().catch(({ code, message }) => ({ code, message })),
    );
    expect(failure).toEqual({
      code: 'ERR_BACKEND_UNAVAILABLE',
      message: expect.stringMatching(/no adapter/),
    });
  });
});
