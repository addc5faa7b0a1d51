// The name is long because a bundle looks for it beside itself, among the application's files.
import { createWasmEngine } from '../../engine/wasm/engine.ts';
import { type Port, serve } from '../serve.ts';

// The module is always posted, so this script carries none.
serve(self as Port, ({ module }) => createWasmEngine(module as WebAssembly.Module));
