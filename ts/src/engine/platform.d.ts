interface ImportMeta {
  /** Node has it from 20.11. The CommonJS build says `__dirname` instead. */
  dirname: string;
}

declare module '*.wasm' {
  const compiled: WebAssembly.Module;
  export default compiled;
}
