/** A `WebAssembly.Module`. The DOM's types give it no members, and Node's do not have it. */
export type WasmModule = object;
