/** What `npm run bench`, `check`, `generate` and `coprocessor` can run. */

export interface Choice {
  readonly about: string;
  readonly file: string;
  /** As the list of choices shows them. */
  readonly options?: string;
  /** The npm script that runs first: `build` makes the package, and `prepare` adds the addon. */
  readonly needs?: 'build' | 'prepare';
  readonly nodeOptions?: string[];
}

export interface Menu {
  readonly usage: string;
  readonly choices: Record<string, Choice>;
  /** What runs when no name is given. Without it, the choices are listed. */
  readonly defaults?: string[];
  /** Whether `--help` after a name is for that program to answer. */
  readonly choicesHaveHelp?: boolean;
}

const bench: Menu = {
  usage: 'Usage: npm run bench -- SUITE [options]\nWith --help, a suite lists its options.',
  choicesHaveHelp: true,
  choices: {
    picnic: {
      about: 'signing and verifying, beside the Rust crate',
      file: 'benchmarks/picnic.ts',
      needs: 'prepare',
    },
    compilers: {
      about: "a release's addon, beside one built by this machine's compiler",
      file: 'benchmarks/compilers.ts',
      needs: 'prepare',
    },
    tls: {
      about: 'fetching pages over HTTPS, with each kind of certificate',
      file: 'benchmarks/tls.ts',
      needs: 'prepare',
    },
    keygen: {
      about: 'making a key pair',
      file: 'benchmarks/keygen.ts',
      needs: 'prepare',
    },
    browsers: {
      about: 'signing and verifying in browsers',
      file: 'benchmarks/browsers.ts',
      needs: 'prepare',
    },
    alternatives: {
      about: 'Picnic beside the schemes that a user would pick instead',
      file: 'benchmarks/alternatives.ts',
      needs: 'prepare',
    },
    messages: {
      about: 'time and memory as the message grows',
      file: 'benchmarks/messages.ts',
      needs: 'prepare',
    },
    'start-up': {
      about: 'the first verification in a process, and the command',
      file: 'benchmarks/start-up.ts',
      needs: 'prepare',
    },
    size: {
      about: 'the bytes that each entry adds to a page',
      file: 'benchmarks/size.ts',
      needs: 'build',
    },
    pool: {
      about: 'the pool beside one thread',
      file: 'benchmarks/pool.ts',
      needs: 'prepare',
    },
    floor: {
      about: 'our time as a multiple of that of Keccak alone',
      file: 'benchmarks/floor.ts',
      needs: 'prepare',
    },
    instructions: {
      about: 'the instructions that the Arm backends execute, under qemu',
      file: 'benchmarks/instructions.ts',
      needs: 'build',
    },
    timing: {
      about: 'whether the time to sign depends on the key',
      file: 'benchmarks/timing.ts',
      needs: 'prepare',
    },
    files: {
      about: 'the command beside minisign and OpenSSL, and many calls at once',
      file: 'benchmarks/files.ts',
      needs: 'prepare',
    },
    attached: {
      about: 'signing and opening a 5 GB .p7m',
      file: 'benchmarks/attached.ts',
      needs: 'prepare',
    },
    document: {
      about: 'signing and verifying a 2 GB file',
      file: 'benchmarks/document.ts',
      needs: 'prepare',
    },
    reading: {
      about: 'reading honest and hostile files',
      file: 'benchmarks/reading.ts',
      needs: 'prepare',
    },
    authority: {
      about: "the command's CA, with a long ledger",
      file: 'benchmarks/authority.ts',
      needs: 'prepare',
    },
    demo: {
      about: 'a 1 GB file signed in the app, in Chromium',
      file: 'benchmarks/demo.ts',
      needs: 'build',
    },
    lowmc: {
      about: "the LowMC kit beside the papers' figures",
      file: 'benchmarks/lowmc.ts',
      needs: 'build',
    },
    reductions: {
      about: 'signing with and without the reduced round keys and linear layer',
      file: 'benchmarks/reductions.ts',
      needs: 'build',
    },
    ntt: {
      about: 'the number-theoretic transforms, and BCNS',
      file: 'benchmarks/ntt.ts',
      needs: 'prepare',
    },
    newhope: {
      about: 'NewHope beside its Rust crate',
      file: 'benchmarks/newhope.ts',
      needs: 'prepare',
    },
    coprocessor: {
      about: 'the cycles that the simulated coprocessor takes',
      file: 'benchmarks/coprocessor.ts',
      needs: 'build',
    },
    swifftx: {
      about: 'SWIFFTX beside SHAKE128',
      file: 'benchmarks/swifftx.ts',
      needs: 'prepare',
    },
  },
};

const check: Menu = {
  usage: 'Usage: npm run check -- NAME [options]',
  choices: {
    layers: {
      about: 'imports keep the order on the architecture page',
      file: 'scripts/check-layers.ts',
    },
    'c-lint': {
      about: 'clang-format and clang-tidy on all C',
      file: 'scripts/lint-c.ts',
      options: '[--write]',
    },
    reproducible: {
      about: 'the addons and the provider have the same bytes when they are built again',
      file: 'scripts/check-reproducible.ts',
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
  usage:
    'Usage: npm run generate -- [NAME] [--check]\n--check writes nothing, and fails on a stale file.',
  defaults: ['instances', 'bcns-table', 'newhope-roots', 'sha512', 'swifftx', 'vhdl', 'api'],
  choices: {
    api: {
      about: 'the API reference in docs/api, from the comments',
      file: 'scripts/generate/api/generate.ts',
      needs: 'build',
    },
    instances: {
      about: "the tables of Picnic's LowMC instances",
      file: 'scripts/generate-instances.ts',
    },
    'bcns-table': {
      about: "the table of BCNS's sampler",
      file: 'scripts/generate-bcns-table.ts',
    },
    sha512: { about: "SHA-512's constants", file: 'scripts/generate-sha512.ts' },
    'newhope-roots': {
      about: "NewHope's roots of unity",
      file: 'scripts/generate-newhope-roots.ts',
    },
    swifftx: {
      about: "SWIFFTX's constants, for C and the GPU",
      file: 'scripts/generate-swifftx.ts',
    },
    vhdl: {
      about: "the coprocessor's LowMC constants",
      file: 'scripts/generate-vhdl-constants.ts',
    },
    wasm: {
      about: 'the WebAssembly modules; only by name, needs the toolchain',
      file: 'wasm/build.ts',
      options: '[--names] [MODULE...]',
    },
    digests: {
      about: "digests of the Rust crate's signatures; only by name, needs Cargo",
      file: 'tests/core/agreement/generate-digests.ts',
    },
    picture: {
      about: "the README's picture of the app; only by name, needs Chromium and OpenSSL",
      file: 'tests/demo/generate-picture.ts',
      needs: 'build',
    },
  },
};

const coprocessor: Menu = {
  usage:
    'Usage: npm run coprocessor -- NAME [options]\ndocs/research/coprocessor.md lists the tools.',
  choices: {
    demo: {
      about: 'a root certificate and a signed document, from a key on the simulated device',
      file: 'scripts/vhdl/demonstrate.ts',
      options: '[FILE] [--out FOLDER]',
      needs: 'build',
    },
    test: {
      about: 'every test of every configuration, of which npm run test:tools runs a part',
      file: 'scripts/vhdl/test.ts',
    },
    area: {
      about: 'LUTs, flip-flops, memories and the longest path, by Yosys',
      file: 'scripts/vhdl/area.ts',
      options: '[--level 1|5] [--can sign|verify|both]',
    },
    lint: {
      about: "the style of the VHDL, and of the benches' Python",
      file: 'scripts/vhdl/lint.ts',
      options: '[--write]',
    },
  },
};

export const MENUS: Record<string, Menu> = { bench, check, generate, coprocessor };
