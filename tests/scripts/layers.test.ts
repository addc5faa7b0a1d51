import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { findViolations, PAGE } from '../../scripts/check/layers/violations.ts';

const LAYERS = `# Architecture

## Layers

| C | Job |
|---|---|
| \`core/c/base/\` | Not \`core/c/picnic\` |
| \`core/c/picnic/\`, \`core/c/lattice/\` | Schemes |
| \`wasm/\` | Glue |

### TypeScript

| Path | Job |
| :-- | --- |
| \`ts/src/engine\` | Loading |
| \`ts/src/keys\` | Keys |
| \`ts/src/engine/late.ts\` | A file with a row of its own |
| \`demo\` | The demo |

## Another section

| Name | Job |
|---|---|
| \`nothing\` | Not a layer |
`;

const SOUND_PROJECT = {
  [PAGE]: LAYERS,
  'package.json': JSON.stringify({
    name: 'ours',
    exports: { './keys': { import: './dist/esm/keys/index.js' } },
    imports: {
      '#low': { node: './dist/esm/engine/index.js' },
      '#entries/*': './dist/esm/*/index.js',
      '#mixed': {
        node: './dist/esm/engine/index.js',
        default: { require: './dist/cjs/keys/index.cjs' },
      },
    },
  }),
  'core/c/base/bytes.h': '#include <stdint.h>',
  'core/c/picnic/keys.h': '#include "base/bytes.h"',
  'core/c/lattice/ring.h': '#include "base/bytes.h"',
  'wasm/module.h': '#include "picnic/keys.h"',
  'wasm/sets.c': '#include "module.h"',
  'ts/src/engine/index.ts': "import 'node:fs';\n// import '../keys/index.ts';",
  'ts/src/engine/late.ts': "import '../keys/index.ts';",
  'ts/src/keys/index.ts': "import '#low';\nimport '../generated/module.ts';",
  'demo/main.ts': "import 'ours/keys';\nimport './view.ts';",
  'demo/view.ts': '',
};

let root: string;

beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), 'picnic-layers-'));
  for (const [file, text] of Object.entries(SOUND_PROJECT)) {
    plant(file, text);
  }
});

afterEach(() => {
  rmSync(root, { recursive: true });
});

function plant(file: string, text: string): void {
  mkdirSync(dirname(join(root, file)), { recursive: true });
  writeFileSync(join(root, file), text);
}

test('the command passes a sound project, and fails it with a violation in each language', () => {
  const check = () =>
    spawnSync(resolve('node_modules/.bin/tsx'), [resolve('scripts/check/layers.ts')], {
      cwd: root,
      encoding: 'utf8',
    });
  expect(check()).toMatchObject({ status: 0, stderr: '' });

  plant('core/c/base/planted.c', '#include "picnic/keys.h"');
  plant('ts/src/engine/planted.ts', "import '../keys/index.ts';");
  expect(check()).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/planted\.c imports .*\n.*planted\.ts imports /),
  });
});

test.each([
  '#include "picnic/keys.h"',
  '#include <picnic/keys.h>',
  '#ifdef __aarch64__\n#  include "../picnic/keys.h"\n#endif',
])('C may not reach up with %j', (text) => {
  plant('core/c/base/planted.c', text);
  expect(findViolations(root)).toEqual([
    'core/c/base/planted.c imports core/c/picnic/keys.h, but core/c/picnic is above core/c/base',
  ]);
});

test.each([
  "import { key } from '../keys/index.ts';",
  "import type { Key } from '../keys/index.js';",
  "export * from '../keys/index.ts';",
  "export type { Key } from '../keys/index.ts';",
  "type Key = import('../keys/index.ts').Key;",
  "declare function load(): Promise<import('../keys/index.ts').Key>;",
  "const load = () => import('../keys/index.ts');",
  "const keys = require('../keys/index.ts');",
  "import keys = require('../keys/index.ts');",
  "import '#mixed';",
  "import '#entries/keys';",
  "import 'ours/keys';",
])('TypeScript may not reach up with %s', (text) => {
  plant('ts/src/engine/planted.ts', text);
  expect(findViolations(root)).toEqual([
    'ts/src/engine/planted.ts imports ts/src/keys/index.ts, but ts/src/keys is above ts/src/engine',
  ]);
});

test.each([
  ['core/c/picnic/planted.c', '#include "lattice/ring.h"', /shares a row with/],
  ['ts/src/engine/planted.ts', "import './late.ts';", /late\.ts is above/],
  ['core/c/baseline/planted.c', '', /belongs to no row/],
  ['ts/src/planted.mts', '', /belongs to no row/],
  ['core/c/base/planted.c', '#include "missing.h"', /not among the sources/],
  ['ts/src/keys/planted.ts', "import '#missing';", /not among the sources/],
  ['ts/src/keys/planted.ts', "import '../../../tests/model.ts';", /not among the sources/],
  ['demo/planted.ts', "import '../ts/src/keys/index.ts';", /only the package's name/],
  ['demo/planted.ts', "import '#low';", /only the package's name/],
])('%s with %j is reported', (file, text, report) => {
  plant(file, text);
  expect(findViolations(root)).toEqual([expect.stringMatching(report)]);
});

test('a path that the page still lists, but that is gone, is reported', () => {
  rmSync(join(root, 'core/c/lattice'), { recursive: true });
  expect(findViolations(root)).toEqual([expect.stringMatching(/^core\/c\/lattice is listed/)]);
});

test.each([
  ['## Layers', '## Order', /no table/],
  ['`wasm/`', 'wasm', /no path in backticks/],
  ['`wasm/`', '`wasm/`, `demo/`', /demo is listed twice/],
])('a page with %s changed to %s is refused', (from, to, error) => {
  plant(PAGE, LAYERS.replace(from, to));
  expect(() => findViolations(root)).toThrow(error);
});
