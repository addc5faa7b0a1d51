/**
 * The comment on each export, as it is shipped. In an example, a line `actual; // => expected` is a
 * check. Every example needs one, and all of them must be reached.
 */

import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { bundle } from '../packaging/support/bundle.ts';
import { inConsumer, root, run } from '../packaging/support/project.ts';
import { withSite } from '../packaging/support/sites.ts';
import { describeWithBrowser, pagesIn } from '../support/browsers/describe.ts';

interface Documented {
  name: string;
  comment: string;
  signatures: { parameters: string[]; comment: string }[];
}

interface Entry {
  runtimeNames: string[];
  values: Documented[];
  /** Each type, and each of its members. */
  types: Documented[];
}

const shipped = (path: string) => readFileSync(inConsumer('node_modules/picnic-pq', path), 'utf8');

/** The rest are files: the workers' scripts, the modules and package.json. */
const ENTRIES = Object.keys(JSON.parse(shipped('package.json')).exports)
  .filter((path) => !/(\/worker|\.wasm|\.json)$/.test(path))
  .map((path) => `picnic-pq${path.slice(1)}`);
const BROWSER_ENTRIES = ['picnic-pq/vault', 'picnic-pq/lattice/gpu'];
const NODE_ENTRIES = ENTRIES.filter((entry) => !BROWSER_ENTRIES.includes(entry));

const SOFTWARE_ADAPTER = [
  '--enable-unsafe-webgpu',
  '--use-webgpu-adapter=swiftshader',
  '--enable-unsafe-swiftshader',
];

/** An export that is missing from here, and has no `@throws`, has been overlooked. */
const NEVER_THROW = [
  'PicnicError',
  'Authority.close',
  'Feistel.matrix',
  'PicnicSubtleCrypto.supports',
  'Pool.close',
  'SwifftxGpu.close',
  'Vault.close',
  'Vault.isPersistent',
  // Callers write these.
  'LedgerStore.update',
  'PoolWorker.postMessage',
  'PoolWorker.terminate',
  'Signer.sign',
];

const CODES = shipped('dist/esm/errors.d.ts').match(/(?<=')ERR_\w+(?=')/g) as string[];
const WEB_CRYPTO_ERRORS = shipped('dist/esm/webcrypto/failures.d.ts').match(/(?<=')\w+Error(?=')/g);
const CHECK = /^( *)(.+); \/\/ => (.+)$/gm;

let entries: Record<string, Entry>;
beforeAll(() => {
  const script = join(root, 'tests/docs/exports-comments.mjs');
  entries = JSON.parse(run(process.execPath, [script, ...ENTRIES], inConsumer()));
});

/** The text of each of a comment's tags of one name. */
function tags(comment: string, name: string): string[] {
  return comment
    .split(/^(?=@\w)/m)
    .filter((block) => block.startsWith(`@${name}`))
    .map((block) => block.slice(name.length + 1).trim());
}

function exampleIn(comment: string): string {
  return /^```js\n(.*)\n```$/s.exec(tags(comment, 'example')[0] ?? '')?.[1] ?? '';
}

function* exampleFaults({ name, comment }: Documented): Generator<string> {
  const example = exampleIn(comment);
  if (tags(comment, 'example').length !== 1 || !example) {
    yield `${name} needs one @example, in a js fence`;
    return;
  }
  if (!new RegExp(`\\b${name}\\b`).test(example.replace(/^import .*/gm, ''))) {
    yield `the example of ${name} does not use it`;
  }
  if (!example.match(CHECK)) {
    yield `the example of ${name} checks no result`;
  }
  if (/; *\/\//.test(example.replace(CHECK, ''))) {
    yield `the example of ${name} has a comment after a statement that is not "// => expected"`;
  }
}

function* commentFaults({ name, comment, signatures }: Documented): Generator<string> {
  if (!/^[^@]/.test(comment)) {
    yield `${name} has no summary`;
  }
  for (const signature of signatures) {
    const described = tags(signature.comment, 'param').map((text) => /^(\w+) \S/.exec(text)?.[1]);
    if (!isDeepStrictEqual(described, signature.parameters)) {
      yield `${name} takes (${signature.parameters}), but has @param for (${described})`;
    }
    if (tags(signature.comment, 'throws').length === 0 && !NEVER_THROW.includes(name)) {
      yield `${name} has no @throws`;
    }
  }
  const thrown = [comment, ...signatures.map((signature) => signature.comment)]
    .flatMap((text) => tags(text, 'throws'))
    .flatMap((text) => text.match(/\bERR_\w+|\b[A-Z]\w+Error\b/g) ?? []);
  for (const error of new Set(thrown)) {
    if (!CODES.includes(error) && !WEB_CRYPTO_ERRORS.includes(error)) {
      yield `${name} throws ${error}, which does not exist`;
    }
  }
}

/**
 * Writes an entry's examples as modules, and a main one whose `runExamples` gives, for each, its
 * checks as pairs of the actual and the expected, or else its error.
 */
function writeExamples(entry: string): string {
  const folder = mkdtempSync(inConsumer('examples-'));
  const loaders = entries[entry].values.map(({ name, comment }) => {
    const code = exampleIn(comment).replace(CHECK, '$1checks.push([$2, $3]);');
    writeFileSync(join(folder, `${name}.mjs`), `export const checks = [];\n${code}`);
    return `${name}: () => import('./${name}.mjs')`;
  });
  const main = `
    const plain = (_, value) =>
      ArrayBuffer.isView(value) ? { [value.constructor.name]: [...value] } : (value ?? 'nothing');
    globalThis.runExamples = async () => {
      const outcomes = {};
      for (const [name, load] of Object.entries({ ${loaders} })) {
        outcomes[name] = await load().then(({ checks }) => checks, String);
      }
      return JSON.stringify(outcomes, plain);
    };`;
  writeFileSync(join(folder, 'main.mjs'), main);
  return folder;
}

function expectAllChecksToHold(entry: string, report: string): void {
  const outcomes = JSON.parse(report);
  for (const { name, comment } of entries[entry].values) {
    const expected = (exampleIn(comment).match(CHECK) ?? []).map((_, index) => {
      const value = outcomes[name][index]?.[1];
      return [value, value];
    });
    expect({ [name]: outcomes[name] }).toEqual({ [name]: expected });
  }
}

describe.each(ENTRIES)('%s', (entry) => {
  test('declares what it exports', () => {
    const { runtimeNames, values } = entries[entry];
    expect(runtimeNames).not.toEqual([]);
    expect(values.map(({ name }) => name).sort()).toEqual(runtimeNames.sort());
  });

  test('has an example for each export', () => {
    expect(entries[entry].values.flatMap((value) => [...exampleFaults(value)])).toEqual([]);
  });

  test('describes each export, type, member, parameter and error', () => {
    const { values, types } = entries[entry];
    expect([...values, ...types].flatMap((each) => [...commentFaults(each)])).toEqual([]);
  });
});

test.each(NODE_ENTRIES)('the examples of %s give the results that they show', (entry) => {
  const script = "import './main.mjs'; console.log(await runExamples());";
  const folder = writeExamples(entry);
  writeFileSync(join(folder, 'run.mjs'), script);
  expectAllChecksToHold(entry, run(process.execPath, ['run.mjs'], folder));
});

describeWithBrowser('chromium', 'the examples', () => {
  const openPage = pagesIn('chromium', SOFTWARE_ADAPTER);

  test.each(BROWSER_ENTRIES)(
    'the examples of %s give the results that they show',
    async (entry) => {
      const site = {
        '/page.mjs': await bundle(join(writeExamples(entry), 'main.mjs')),
        '/picnic-vault-worker.js': await bundle('picnic-pq/vault/worker'),
      };
      const report = await withSite(site, async (url) => {
        const tab = await openPage(url);
        return (await tab.evaluate('runExamples()')) as string;
      });
      expectAllChecksToHold(entry, report);
    },
  );
});
