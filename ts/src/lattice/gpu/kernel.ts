import { BLOCK_BYTES, OUTPUT_BYTES } from '../swifftx/blocks.ts';
import { byteTransform, MODULUS, range, twist } from '../swifftx/field.ts';
import { MATRIX_ENTRIES, SBOX } from './constants.generated.ts';
import { checked } from './device.ts';
import { OUTPUT_STRIDE, SHADER } from './shader.ts';

// The values of GPUBufferUsage and GPUMapMode, which are not globals where WebGPU is a library.
const MAP_READ = 0x1;
const COPY_SOURCE = 0x4;
const COPY_DESTINATION = 0x8;
const STORAGE = 0x80;

/** The shader and its tables, on one device. */
export interface Kernel {
  readonly device: GPUDevice;
  readonly pipeline: GPUComputePipeline;
  readonly tables: GPUBuffer;
}

function binomial(n: number, k: number): number {
  return k === 0 ? 1 : (binomial(n - 1, k - 1) * n) / k;
}

/** The shader's `Tables`, field by field. */
function buildTables(): Int32Array<ArrayBuffer> {
  const eight = range(8);
  const twists = eight.flatMap((position) => eight.map((point) => twist(position, point)));
  const twisted = range(256).flatMap((byte) => {
    const points = eight.map((point) => byteTransform(byte, point));
    return twists.map((factor, at) => (factor * (points[at % 8] as number)) % MODULUS);
  });
  const binomials = eight.flatMap((k) => eight.map((n) => binomial(n, k)));
  return Int32Array.from([...twisted, ...MATRIX_ENTRIES, ...SBOX, ...binomials]);
}

function upload(device: GPUDevice, data: Uint8Array | Int32Array): GPUBuffer {
  const buffer = device.createBuffer({ size: data.byteLength, usage: STORAGE | COPY_DESTINATION });
  device.queue.writeBuffer(buffer, 0, data);
  return buffer;
}

export async function loadKernel(device: GPUDevice): Promise<Kernel> {
  const pipeline = await device.createComputePipelineAsync({
    layout: 'auto',
    compute: { module: device.createShaderModule({ code: SHADER }), entryPoint: 'compress' },
  });
  return { device, pipeline, tables: await checked(device, () => upload(device, buildTables())) };
}

export function blocksPerDispatch({ limits }: GPUDevice): number {
  const bytes = Math.min(limits.maxBufferSize, limits.maxStorageBufferBindingSize);
  return Math.min(limits.maxComputeWorkgroupsPerDimension, Math.floor(bytes / BLOCK_BYTES));
}

/** Returns the buffer that the outputs will be in. */
function submit({ device, pipeline, tables }: Kernel, blocks: Uint8Array): GPUBuffer {
  const count = blocks.length / BLOCK_BYTES;
  const size = count * OUTPUT_STRIDE;
  const input = upload(device, blocks);
  const output = device.createBuffer({ size, usage: STORAGE | COPY_SOURCE });
  const readable = device.createBuffer({ size, usage: MAP_READ | COPY_DESTINATION });
  const entries = [tables, input, output].map((buffer, binding) => ({
    binding,
    resource: { buffer },
  }));

  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.dispatchWorkgroups(count);
  pass.end();
  encoder.copyBufferToBuffer(output, 0, readable, 0, size);
  device.queue.submit([encoder.finish()]);

  // The device keeps these until the work that was submitted is done.
  input.destroy();
  output.destroy();
  return readable;
}

/** Compresses at most `blocksPerDispatch` blocks. */
export async function dispatch(
  kernel: Kernel,
  blocks: Uint8Array,
  outputs: Uint8Array,
): Promise<void> {
  const readable = await checked(kernel.device, () => submit(kernel, blocks));
  try {
    await readable.mapAsync(MAP_READ);
    const padded = new Uint8Array(readable.getMappedRange());
    for (let block = 0; block * OUTPUT_BYTES < outputs.length; block++) {
      const start = block * OUTPUT_STRIDE;
      outputs.set(padded.subarray(start, start + OUTPUT_BYTES), block * OUTPUT_BYTES);
    }
  } finally {
    readable.destroy();
  }
}
