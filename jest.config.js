const common = {
  // Globals are slow to reach from Jest's sandbox, and the model uses these in its inner loops.
  sandboxInjectedGlobals: ['BigInt', 'Number', 'Math'],
  transform: {
    '\\.ts$|node_modules.@(exodus|noble).+\\.js$': [
      '@swc/jest',
      { jsc: { parser: { syntax: 'typescript' }, target: 'es2022' } },
    ],
  },
  // These two libraries are ES modules only.
  transformIgnorePatterns: ['/node_modules/(?!@exodus/bytes|@noble/hashes)'],
  // A packed test makes its inputs with the sources, and runs the installed package on them.
  moduleNameMapper: {
    '^picnic-pq$': '<rootDir>/ts/src/index.ts',
    '^picnic-pq/([\\w/]+)$': '<rootDir>/ts/src/$1/index.ts',
    '^#modules/(\\w+)$': '<rootDir>/ts/src/generated/node/$1.ts',
    '^#(sha512|base64url)$': '<rootDir>/ts/src/formats/platform/$1-node.ts',
    // The variant that the build inlines.
    '^@exodus/bytes/encoding-lite.js$':
      '<rootDir>/node_modules/@exodus/bytes/fallback/encoding.api.js',
    '^#workers$': '<rootDir>/ts/src/pool/platform/web-commonjs.ts',
    '^#vault-worker$': '<rootDir>/ts/src/vault/platform/none.ts',
    '^(\\.{1,2}/.*)\\.js$': '$1',
  },
  modulePathIgnorePatterns: [
    '<rootDir>/(dist|build|\\.toolchain|benchmarks/(newhope-)?peer/target)/',
  ],
};

// What is built before the first test.
const ADDON = '<rootDir>/tests/support/setup.ts';
const TARBALL = '<rootDir>/tests/packaging/support/setup.ts';
const RELEASE = '<rootDir>/tests/packaging/support/setup-release.ts';

// The end of a file's name picks its project: the first here that matches. `npm run test:tools`
// runs the first three, and `npm test` the rest. Both scripts end with a flag, because
// `--selectProjects` would otherwise take a path that follows for one more name.
const PROJECTS = [
  { displayName: 'tools', ending: '.tools.test.ts', globalSetup: ADDON },
  { displayName: 'tools.packed', ending: '.tools.packed.test.ts', globalSetup: TARBALL },
  { displayName: 'tools.release', ending: '.tools.release.test.ts', globalSetup: RELEASE },
  { displayName: 'packed', ending: '.packed.test.ts', globalSetup: TARBALL },
  { displayName: 'source', ending: '.test.ts', globalSetup: ADDON },
];

export default {
  testTimeout: 120_000,
  maxWorkers: '100%',
  reporters: ['default', '<rootDir>/tests/support/reporter.js'],
  projects: PROJECTS.map(({ ending, ...project }, index) => ({
    ...common,
    ...project,
    testMatch: [
      `<rootDir>/tests/**/*${ending}`,
      ...PROJECTS.slice(0, index).map((earlier) => `!**/*${earlier.ending}`),
    ],
  })),
};
