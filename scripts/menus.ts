/** What `npm run bench`, `check`, `generate` and `coprocessor` can run. */

export interface Choice {
  readonly about: string;
  /** The program, unless it is NAME.ts in the menu's folder. */
  readonly file?: string;
  /** As the help shows them. */
  readonly options?: string;
  /** The npm script that runs first: `build` makes the package, and `prepare` adds the addon. */
  readonly needs?: 'build' | 'prepare';
  readonly nodeOptions?: string[];
}

export interface Menu {
  readonly about: string;
  readonly folder: string;
  readonly choices: Record<string, Choice>;
  /** What runs when no name is given. Without it, the choices are listed. */
  readonly defaults?: string[];
  /** Whether `--help` after a name is for that program to answer. */
  readonly choicesHaveHelp?: boolean;
}

const BENCHMARKS = {
  picnic: 'signing and verifying, beside the Rust crate',
  compilers: "a release's addon, beside one built by this machine's compiler",
  tls: 'fetching pages over HTTPS, with each kind of certificate',
  keygen: 'making a key pair',
  browsers: 'signing and verifying in browsers',
  alternatives: 'Picnic beside the schemes that a user would pick instead',
  messages: 'time and memory as the message grows',
  'start-up': 'the first verification in a process, and the command',
  size: 'the bytes that each entry adds to a page',
  pool: 'the pool beside one thread',
  floor: 'our time as a multiple of that of Keccak alone',
  instructions: 'the instructions that the Arm backends execute, under qemu',
  timing: 'whether the time to sign depends on the key',
  files: 'the command beside minisign and OpenSSL, and many calls at once',
  attached: 'signing and opening a 5 GB .p7m',
  document: 'signing and verifying a 2 GB file',
  reading: 'reading honest and hostile files',
  authority: "the command's CA, with a long ledger",
  demo: 'a 1 GB file signed in the app, in Chromium',
  lowmc: "the LowMC kit beside the papers' figures",
  reductions: 'signing with and without the reduced round keys and linear layer',
  ntt: 'the number-theoretic transforms, and BCNS',
  newhope: 'NewHope beside its Rust crate',
  coprocessor: 'the cycles that the simulated coprocessor takes',
  swifftx: 'SWIFFTX beside SHAKE128',
};

const bench: Menu = {
  about: 'Runs a benchmark. With --help, each lists its own options.',
  folder: 'benchmarks',
  choicesHaveHelp: true,
  choices: Object.fromEntries(
    Object.entries(BENCHMARKS).map(([name, about]) => [name, { about, needs: 'prepare' }]),
  ),
};

const check: Menu = {
  about: 'Runs a check that is not among the tests.',
  folder: 'scripts/check',
  choices: {
    layers: { about: 'imports keep the order on the architecture page' },
    'c-lint': { about: 'clang-format and clang-tidy on all C', options: '[--write]' },
    reproducible: {
      about: 'the addons and the provider have the same bytes when they are built again',
      options: '[FILE...]',
    },
    fuzz: {
      about: 'libFuzzer on keys and signatures',
      file: 'tests/hardening/fuzz.ts',
      options: '[--seconds N] [TARGET...]',
    },
    agreement: {
      about: 'random cases against the Rust crate',
      file: 'tests/hardening/agreement.ts',
      options: '[--cases N] [--seed TEXT]',
      needs: 'prepare',
    },
    soak: {
      about: 'memory stays level over many calls',
      file: 'tests/hardening/soak.ts',
      options: '[--calls N]',
      needs: 'prepare',
      nodeOptions: ['--expose-gc'],
    },
    rejections: {
      about: 'a test fails without each rejection in the verifiers',
      file: 'tests/hardening/rejections.ts',
      options: '[PATTERN]',
    },
    swifftx: {
      about: "SWIFFTX's long known answers",
      file: 'tests/lattice/swifftx-long.ts',
      options: '[BACKEND...]',
      needs: 'prepare',
    },
  },
};

const generate: Menu = {
  about: 'Rewrites generated files. With --check it writes nothing, and fails on a stale one.',
  folder: 'scripts/generate',
  defaults: ['instances', 'bcns-table', 'newhope-roots', 'sha512', 'swifftx', 'vhdl', 'api'],
  choices: {
    api: {
      about: 'the API reference in docs/api, from the comments',
      file: 'scripts/generate/api/generate.ts',
      needs: 'build',
    },
    instances: { about: "the tables of Picnic's LowMC instances" },
    'bcns-table': { about: "the table of BCNS's sampler" },
    'newhope-roots': { about: "NewHope's roots of unity" },
    sha512: { about: "SHA-512's constants" },
    swifftx: { about: "SWIFFTX's constants, for C and the GPU" },
    vhdl: { about: "the coprocessor's LowMC constants" },
    wasm: {
      about: 'the WebAssembly modules; only by name, needs the toolchain',
      file: 'wasm/build.ts',
      options: '[--names] [MODULE...]',
    },
    digests: {
      about: "digests of the Rust crate's signatures; only by name, needs Cargo",
      file: 'tests/core/agreement/generate-digests.ts',
      needs: 'build',
    },
    picture: {
      about: "the README's picture of the app; only by name, needs Chromium and OpenSSL",
      file: 'tests/demo/generate-picture.ts',
      needs: 'build',
    },
  },
};

const coprocessor: Menu = {
  about: 'Works on the VHDL. docs/research/coprocessor.md lists the tools that each needs.',
  folder: 'scripts/vhdl',
  choices: {
    demo: {
      about: 'a root certificate and a signed document, from a key on the simulated device',
      file: 'scripts/vhdl/demonstrate.ts',
      options: '[FILE] [--out FOLDER]',
      needs: 'build',
    },
    test: { about: 'every test of every configuration, of which npm run test:tools runs a part' },
    area: {
      about: 'LUTs, flip-flops, memories and the longest path, by Yosys',
      options: '[--level 1|5] [--can sign|verify|both]',
    },
    lint: { about: "the style of the VHDL, and of the benches' Python", options: '[--write]' },
  },
};

export const MENUS: Record<string, Menu> = { bench, check, generate, coprocessor };

export function programOf({ folder, choices }: Menu, name: string): string {
  return choices[name].file ?? `${folder}/${name}.ts`;
}
