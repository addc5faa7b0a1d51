import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createPicnic } from 'picnic-pq';

export function moduleBytes(build: string): Buffer {
  return readFileSync(join(__dirname, `../../../wasm/picnic-${build}.wasm`));
}

/** What `create` gives, and the memory of the first module that it starts. */
export function withItsMemory<Made>(create: () => Made): [Made, WebAssembly.Memory] {
  const { Instance } = WebAssembly;
  const instantiate = jest
    .spyOn(WebAssembly, 'Instance')
    .mockImplementation((...args) => new Instance(...args));
  try {
    return [create(), instantiate.mock.results[0].value.exports.memory];
  } finally {
    instantiate.mockRestore();
  }
}

interface Interference {
  build?: 'simd' | 'scalar';
  /** Runs each time the module asks for more of the message. A number replaces the answer. */
  onRead?: (index: number) => unknown;
  /** Gives exports to use in place of the module's own. */
  replaceExports?: (original: WebAssembly.Exports) => object;
}

/**
 * The API over a real module, with the memory of each instance that it makes. The caller
 * restores Jest's mocks afterwards.
 */
export function observedPicnic({ build = 'simd', onRead, replaceExports }: Interference = {}) {
  const memories: WebAssembly.Memory[] = [];
  const RealInstance = WebAssembly.Instance;

  jest.spyOn(WebAssembly, 'Instance').mockImplementation((module, { host }) => {
    const read_message = (index: number, window: number, capacity: number) => {
      const length = onRead?.(index);
      return typeof length === 'number' ? length : host.read_message(index, window, capacity);
    };
    const { exports } = new RealInstance(module, { host: { read_message } });
    memories.push(exports.memory);
    return { exports: { ...exports, ...replaceExports?.(exports) } };
  });

  const picnic = createPicnic({ module: new WebAssembly.Module(moduleBytes(build)) });
  return { picnic, memories };
}

const HEADER_BYTES = 8;
const MEMORY_SECTION = 5;
const HAS_MAXIMUM = 1;

/** A module with a maximum on its memory, so that growing beyond it really fails. */
export function moduleWithMemoryLimit(maximumPages: number, build = 'simd'): WebAssembly.Module {
  const bytes = moduleBytes(build);
  let start = HEADER_BYTES;
  let size = readLeb128(bytes, start + 1);
  while (bytes[start] !== MEMORY_SECTION) {
    start = size.end + size.value;
    size = readLeb128(bytes, start + 1);
  }
  // The section is a count of one, a flag, the initial size and perhaps a maximum.
  const initialPages = readLeb128(bytes, size.end + 2).value;
  const body = [1, HAS_MAXIMUM, ...twoByteLeb128(initialPages), ...twoByteLeb128(maximumPages)];
  return new WebAssembly.Module(
    Buffer.concat([
      bytes.subarray(0, start),
      Buffer.from([MEMORY_SECTION, body.length, ...body]),
      bytes.subarray(size.end + size.value),
    ]),
  );
}

function readLeb128(bytes: Uint8Array, start: number): { value: number; end: number } {
  let value = 0;
  for (let index = start; ; index++) {
    value |= (bytes[index] & 0x7f) << (7 * (index - start));
    if (bytes[index] < 0x80) {
      return { value, end: index + 1 };
    }
  }
}

function twoByteLeb128(value: number): number[] {
  return [0x80 | (value & 0x7f), value >> 7];
}
