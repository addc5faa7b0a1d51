import { backendUnavailable, outOfMemory, PicnicError } from '../../errors.ts';

const USE_THE_CPU = "swifftxCompress of 'picnic-pq/lattice' gives the same bytes on the CPU.";

export async function requestDevice(options: GPURequestAdapterOptions): Promise<GPUDevice> {
  const gpu = (globalThis.navigator as Navigator | undefined)?.gpu;
  if (!gpu) {
    throw backendUnavailable(
      `There is no WebGPU here; browsers offer it only in secure contexts. ${USE_THE_CPU}`,
    );
  }
  const adapter = await gpu.requestAdapter(options);
  if (!adapter) {
    throw backendUnavailable(`WebGPU has no adapter on this machine. ${USE_THE_CPU}`);
  }
  return adapter.requestDevice();
}

/** WebGPU's calls do not throw: what goes wrong in `action` is reported later, if one asks. */
export async function checked<Result>(device: GPUDevice, action: () => Result): Promise<Result> {
  const filters = ['validation', 'internal', 'out-of-memory'] as const;
  for (const filter of filters) {
    device.pushErrorScope(filter);
  }
  const outcome = (async () => action())();
  const reports = filters.map(() => device.popErrorScope());
  const [result, shortage, internal, invalid] = await Promise.all([outcome, ...reports]);
  if (shortage) {
    throw outOfMemory({ cause: shortage });
  }
  if (internal || invalid) {
    throw internal ?? invalid;
  }
  return result;
}

/** Gives every failure of the device a code. */
export async function onDevice<Result>(action: () => Promise<Result>): Promise<Result> {
  try {
    return await action();
  } catch (cause) {
    if (cause instanceof PicnicError) {
      throw cause;
    }
    throw backendUnavailable(
      `The GPU device failed or was lost. Call createSwifftxGpu for a new one. ${USE_THE_CPU}`,
      { cause },
    );
  }
}
