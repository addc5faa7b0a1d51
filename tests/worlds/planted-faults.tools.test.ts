// The worlds must be able to fail. Each fault here is put into a copy of the library.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expectAgreement } from './library.ts';
import { worldsFrom } from './seeds.ts';

const SOURCE = join(__dirname, '../../ts/src');

async function libraryWith(file: string, sound: string, faulty: string) {
  const path = join(SOURCE, file);
  const source = readFileSync(path, 'utf8');
  expect(source.split(sound)).toHaveLength(2);
  const contents = source.replace(sound, faulty);
  const { outputFiles } = await build({
    entryPoints: [join(SOURCE, 'document/index.ts')],
    bundle: true,
    platform: 'node',
    format: 'cjs',
    write: false,
    logLevel: 'error',
    plugins: [
      {
        name: 'fault',
        setup({ onLoad, onResolve }) {
          onResolve({ filter: /^#sha512$/ }, () => ({
            path: join(SOURCE, 'formats/platform/sha512-node.ts'),
          }));
          onLoad({ filter: /\.ts$/ }, (each) =>
            each.path === path ? { contents, loader: 'ts' } : null,
          );
        },
      },
    ],
  });
  const module = { exports: {} };
  new Function('module', 'require', outputFiles[0].text)(module, createRequire(__filename));
  return module.exports;
}

async function tryWorlds(library, count: number): Promise<void> {
  for (const world of worldsFrom(0, count)) {
    await expectAgreement(library, world);
  }
}

test('such a copy is sound without a fault', async () => {
  await tryWorlds(
    await libraryWith('x509/path-revocation.ts', '...above, ...own', '...above, ...own'),
    30,
  );
});

test.each([
  [
    "a trusted intermediate escapes its root's CRL",
    'x509/path-revocation.ts',
    '[...above, ...own]',
    'own',
  ],
  [
    'only the newest CRL can revoke',
    'x509/crl-processing.ts',
    'crls.genuine.flatMap(',
    'crls.genuine.slice(0, 1).flatMap(',
  ],
  [
    'a CRL of the same number lifts a hold',
    'x509/crl-processing.ts',
    'hasGreaterNumber(later, crl)',
    'later !== crl && later.number >= crl.number',
  ],
  [
    'a forged CRL counts',
    'x509/crl-processing.ts',
    'verdict === true &&',
    '(verdict === true || mayBeFrom(crl, issuer)) &&',
  ],
  [
    'a stolen key is accepted without its revoked certificate',
    'x509/path-revocation.ts',
    'suspects.length === 0',
    'true',
  ],
  [
    'a time-stamp saves a stolen key',
    'x509/path-revocation.ts',
    ' || voidsEarlierSignatures(reason);',
    ';',
  ],
  [
    'a CRL from before the time-stamp will do',
    'x509/crl-processing.ts',
    'wholeSecond(provenTime) <= thisUpdate.getTime() &&',
    '',
  ],
  ['an archive needs no CRL', 'x509/trust-store.ts', "crlPolicy: 'all', ", ''],
  ['a time-stamp after `at` counts', 'document/verify-timestamps.ts', 'time > at', 'false'],
  [
    'one key meets two requirements',
    'document/requirements.ts',
    'holders.set(key, requirement);',
    '',
  ],
])('the model notices that %s', async (_, file, sound, faulty) => {
  const library = await libraryWith(file, sound, faulty);
  await expect(tryWorlds(library, 300)).rejects.toThrow(/world \d+/);
});
