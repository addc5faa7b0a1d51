import { outOfMemory } from '../../errors.ts';
import type { LatticeEngine } from '../engine.ts';
import { checkStatus } from '../status.ts';
import type { BaseExports } from '../wasm/exports.ts';
import { Instance } from '../wasm/instance.ts';

const INTERFACE_VERSION = 0x201;
const MAX_BUFFERS = 8;
const ALIGNMENT = 16;

interface LatticeExports extends BaseExports {
  uses_simd(): number;
  operation_name(index: number): number;
  reserve(bytes: number): number;
  buffer_table(): number;
  run(index: number): number;
}

const roomFor = ({ length }: Uint8Array): number => ALIGNMENT * Math.ceil(length / ALIGNMENT);

export function createWasmEngine(module: WebAssembly.Module): LatticeEngine {
  const instance = new Instance<LatticeExports>(module, INTERFACE_VERSION);
  const names = instance.run(operationNames);
  return {
    backend: instance.run((core) => core.uses_simd()) ? 'wasm-simd' : 'wasm-scalar',
    call: (operation, outputs, inputs) =>
      instance.run((core) => run(core, names.indexOf(operation), outputs, inputs)),
  };
}

function operationNames(core: LatticeExports): string[] {
  const memory = new Uint8Array(core.memory.buffer);
  const names: string[] = [];
  for (let start = core.operation_name(0); start !== 0; start = core.operation_name(names.length)) {
    names.push(String.fromCharCode(...memory.subarray(start, memory.indexOf(0, start))));
  }
  return names;
}

function run(
  core: LatticeExports,
  index: number,
  outputs: Uint8Array[],
  inputs: Uint8Array[],
): void {
  const buffers = [...outputs, ...inputs];
  const total = buffers.reduce((sum, buffer) => sum + roomFor(buffer), 0);
  const start = core.reserve(total);
  if (start === 0) {
    throw outOfMemory();
  }
  const memory = new Uint8Array(core.memory.buffer);
  const table = new Uint32Array(memory.buffer, core.buffer_table(), 2 * MAX_BUFFERS).fill(0);
  try {
    let address = start;
    for (const [at, buffer] of buffers.entries()) {
      memory.set(buffer, address);
      table[2 * at] = address;
      table[2 * at + 1] = buffer.length;
      address += roomFor(buffer);
    }
    checkStatus(core.run(index));
    address = start;
    for (const output of outputs) {
      output.set(memory.subarray(address, address + output.length));
      address += roomFor(output);
    }
  } finally {
    memory.fill(0, start, start + total);
  }
}
