interface ImportMeta {
  /** Node has it from 20.11. The CommonJS build says `__dirname` instead. */
  dirname: string;
}
