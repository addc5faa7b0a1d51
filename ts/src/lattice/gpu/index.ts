/**
 * SWIFFTX's compression function as a WebGPU compute shader. For study.
 *
 * @module picnic-pq/lattice/gpu
 */

import { allocate, type Bytes, copy, type FreshBytes } from '../../arguments/bytes.ts';
import { checkOptions } from '../../arguments/options.ts';
import { backendUnavailable, invalidArgument } from '../../errors.ts';
import { BLOCK_BYTES, inParts, OUTPUT_BYTES, toBlocks } from '../swifftx/blocks.ts';
import { onDevice, requestDevice } from './device.ts';
import { blocksPerDispatch, dispatch, type Kernel, loadKernel } from './kernel.ts';

// Unbundled, the root entry would bring its WebAssembly module along with this class.
export { PicnicError, type PicnicErrorCode } from '../../errors.ts';

/** Which GPU to use. */
export interface SwifftxGpuOptions {
  /** A `GPUDevice` of your own, which `close` leaves open. */
  readonly device?: object;
  /** Which adapter to ask for, when no `device` is given. */
  readonly powerPreference?: 'low-power' | 'high-performance';
}

/** SWIFFTX's compression function on one device. */
export interface SwifftxGpu {
  /** Larger batches are split into dispatches of this many blocks. */
  readonly blocksPerDispatch: number;
  /**
   * Gives the same bytes as `swifftxCompress`.
   *
   * @param blocks Any number of 256-byte blocks, end to end. They are copied at the call.
   * @returns 65 bytes for each block.
   * @throws `ERR_INVALID_ARGUMENT` for any other length.
   * @throws `ERR_BACKEND_UNAVAILABLE` if the device failed or was lost, or after `close`.
   * @throws `ERR_OUT_OF_MEMORY` if there is no room for a buffer.
   */
  compress(blocks: Bytes): Promise<FreshBytes>;
  /** Frees what is held on the device. Calls that are under way, and later ones, are rejected. */
  close(): void;
}

/**
 * Loads SWIFFTX's compression function as a WebGPU compute shader.
 *
 * @param options A `device` of your own, or the `powerPreference` to ask for one with.
 * @throws `ERR_BACKEND_UNAVAILABLE` where there is no WebGPU or no adapter, or if the device fails.
 * @throws `ERR_OUT_OF_MEMORY` if the device has no room for the tables.
 * @throws `ERR_INVALID_ARGUMENT` for a bad or unknown option.
 * @example
 * ```js
 * import { swifftxCompress } from 'picnic-pq/lattice';
 * import { createSwifftxGpu } from 'picnic-pq/lattice/gpu';
 *
 * const gpu = await createSwifftxGpu();
 * const blocks = crypto.getRandomValues(new Uint8Array(10 * 256));
 * await gpu.compress(blocks); // => swifftxCompress(blocks)
 * gpu.close();
 * ```
 */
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
