/** `picnic-pq/lattice/gpu`: SWIFFTX's compression function as a WebGPU compute shader. For study. */

import { allocate, type Bytes, copy, type FreshBytes } from '../../arguments/bytes.ts';
import { checkOptions } from '../../arguments/options.ts';
import { backendUnavailable, invalidArgument } from '../../errors.ts';
import { BLOCK_BYTES, inParts, OUTPUT_BYTES, toBlocks } from '../swifftx/blocks.ts';
import { onDevice, requestDevice } from './device.ts';
import { blocksPerDispatch, dispatch, type Kernel, loadKernel } from './kernel.ts';

// Unbundled, the root entry would bring its WebAssembly module along with this class.
export { PicnicError, type PicnicErrorCode } from '../../errors.ts';

export interface SwifftxGpuOptions {
  /** A `GPUDevice` of your own, which `close` leaves open. */
  readonly device?: object;
  /** Which adapter to ask for, when no `device` is given. */
  readonly powerPreference?: 'low-power' | 'high-performance';
}

export interface SwifftxGpu {
  /** Larger batches are split into dispatches of this many blocks. */
  readonly blocksPerDispatch: number;
  /** 65 bytes for each of any number of 256-byte blocks, which are copied at the call. */
  compress(blocks: Bytes): Promise<FreshBytes>;
  /** Frees what is held on the device. Calls that are under way, and later ones, are rejected. */
  close(): void;
}

/** Rejects with `ERR_BACKEND_UNAVAILABLE` where there is no WebGPU or no adapter. */
export async function createSwifftxGpu(options: SwifftxGpuOptions = {}): Promise<SwifftxGpu> {
  const { device: given, powerPreference } = checkOptions(options, ['device', 'powerPreference']);
  if (given !== undefined && !('createComputePipelineAsync' in Object(given))) {
    throw invalidArgument("device must be a GPUDevice, from an adapter's requestDevice().");
  }
  if (![undefined, 'low-power', 'high-performance'].includes(powerPreference)) {
    throw invalidArgument("powerPreference must be 'low-power' or 'high-performance'.");
  }
  if (given !== undefined && powerPreference !== undefined) {
    console.warn('picnic-pq: powerPreference is ignored, because a device was given.');
  }
  return onDevice(async () => {
    if (given !== undefined) {
      const kernel = await loadKernel(given as GPUDevice);
      return bind(kernel, kernel.tables);
    }
    const device = await requestDevice(powerPreference ? { powerPreference } : {});
    try {
      return bind(await loadKernel(device), device);
    } catch (error) {
      device.destroy();
      throw error;
    }
  });
}

function bind(kernel: Kernel, owned: GPUDevice | GPUBuffer): SwifftxGpu {
  const limit = blocksPerDispatch(kernel.device);
  let isClosed = false;

  function checkOpen(): void {
    if (isClosed) {
      throw backendUnavailable('This SwifftxGpu is closed. Call createSwifftxGpu for a new one.');
    }
  }

  return {
    blocksPerDispatch: limit,
    async compress(value) {
      const blocks = copy(toBlocks(value));
      const outputs = allocate((blocks.length / BLOCK_BYTES) * OUTPUT_BYTES);
      checkOpen();
      for (const [input, output] of inParts(blocks, outputs, limit)) {
        await onDevice(() => dispatch(kernel, input, output)).finally(checkOpen);
      }
      return outputs;
    },
    close() {
      isClosed = true;
      owned.destroy();
    },
  };
}
