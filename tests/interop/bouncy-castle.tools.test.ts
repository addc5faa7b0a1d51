import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { openDocument, signDocument, verifySigners } from 'picnic-pq/document';
import { createCrl, readCrl, verifyCertificate } from 'picnic-pq/x509';
import { keysOf } from '../formats/support/parties.ts';
import { COSIGNER_KINDS } from '../jws/support.ts';
import { expectRejection, sets } from '../support/helpers.ts';
import { describeWithTool } from '../support/prerequisites.ts';
import { FULL_SET, writeOurFiles } from './files.ts';

const LIBRARIES = resolve('build/interop/libraries');
const CLASSES = resolve('build/interop/classes');
const CLASS_PATH = ['-cp', [join(LIBRARIES, '*'), CLASSES].join(delimiter)];

/** The higher levels are slow in Java, and differ only in an identifier and in lengths. */
const SETS = sets
  .map(({ name }) => name)
  .filter((name) => name.includes('L1') || name === 'picnic-L5-UR');

const VERDICTS = [
  'secret key: true',
  'root: true',
  'leaf: true',
  'leaf under its own key: false',
  'request: true',
  'bare document: true',
  'changed document: false',
  'SHA-512 document: true',
  'changed SHA-512 document: false',
  'certified document: [O=Example,CN=Leaf]',
];
const FURTHER_VERDICTS = [
  'encrypted key: true',
  'two signers: [O=Example,CN=Leaf, O=Example,CN=Second]',
  'two signers, changed: []',
  'stamped document: [O=Example,CN=Leaf]',
  'its stamp: true',
  'attached document: true',
  'its signer: true',
  'its Picnic stamp: true',
  'its CRLs: 1',
  'list: true',
  'list under another key: false',
  'leaf on the list: false',
  'second on the list: CRLReason: keyCompromise',
  ...COSIGNER_KINDS.flatMap((kind) => [
    `hybrid with ${kind}: 2`,
    `hybrid with ${kind}, changed: 0`,
  ]),
];
const verdictsFor = (set: string) => VERDICTS.concat(set === FULL_SET ? FURTHER_VERDICTS : []);

const run = (program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd: __dirname, encoding: 'utf8' });

describeWithTool('mvn', 'Bouncy Castle 1.85', () => {
  beforeAll(() => {
    const fetch = ['dependency:copy-dependencies', `-DoutputDirectory=${LIBRARIES}`];
    run('mvn', '--batch-mode', '--quiet', ...fetch);
    run('javac', ...CLASS_PATH, '-d', CLASSES, 'Folder.java', 'Check.java', 'Write.java');
  }, 600_000);

  test('accepts our keys, certificates, requests, lists and signed documents', async () => {
    const folders = await Promise.all(SETS.map((set) => writeOurFiles('bouncy-castle', set)));
    const printed = run('java', ...CLASS_PATH, 'Check', ...folders);
    expect(printed.trim().split(/\r?\n/)).toEqual(
      SETS.flatMap((set) => verdictsFor(set).map((verdict) => `${set}, ${verdict}`)),
    );
  }, 600_000);

  describe('makes files that we accept:', () => {
    const BOTH = ['CN=Leaf,O=Example', 'CN=Second,O=Example'];
    let folder: string;

    beforeAll(async () => {
      folder = await writeOurFiles('from-bouncy-castle', FULL_SET);
      run('java', ...CLASS_PATH, 'Write', folder);
    });

    const read = (name: string) => readFileSync(join(folder, name));
    const resultsFor = (signature, options = {}) =>
      verifySigners(read('document.txt'), signature, { trust: [read('root.crt')], ...options });
    const verdictsOn = async (...args) =>
      (await resultsFor(...args)).map(({ value, reason }) => value?.subject ?? reason.code).sort();

    test('two signers, to whom we add a third', async () => {
      const addTo = read('their-two-signers.p7s');
      expect(await verdictsOn(addTo)).toEqual(BOTH);
      const { secretKey, publicKey } = keysOf('Third');
      const three = await signDocument(read('document.txt'), { secretKey, addTo });
      expect(await verdictsOn(three)).toEqual([...BOTH, 'ERR_NO_CERTIFICATE']);
      const byKey = await resultsFor(three, { trust: undefined, publicKey });
      expect(byKey.flatMap(({ value }) => (value ? [value.publicKey] : []))).toEqual([publicKey]);
    });

    test.each(['attached', 'streamed'])('a document that is %s', async (form) => {
      const { document, subject } = await openDocument(read(`their-${form}.p7m`), {
        trust: [read('root.crt')],
      });
      expect([subject, await document.text()]).toEqual([
        BOTH[0],
        'A long document.\n'.repeat(20_000),
      ]);
    });

    test('stamps, which outlast the certificates', async () => {
      const signature = read('their-stamped.p7s');
      const at = new Date('2099-01-01');
      const timestampTrust = [read('their-classical-root.crt')];
      expect(await verdictsOn(signature, { at, timestampTrust })).toEqual(BOTH);
      expect(await verdictsOn(signature, { at })).toEqual(
        BOTH.map(() => 'ERR_CERTIFICATE_EXPIRED'),
      );
    });

    test('a list, which we renew', async () => {
      const previous = read('their-root.crl');
      const { secretKey } = keysOf('Root', FULL_SET);
      const renewed = await createCrl({ issuer: read('root.crt'), secretKey, previous });
      expect(readCrl(renewed)).toMatchObject({
        number: 11,
        revoked: [{ reason: 'keyCompromise' }],
      });
      for (const list of [previous, renewed]) {
        expect(await verdictsOn(read('their-two-signers.p7s'), { crls: [list] })).toEqual([
          BOTH[0],
          'ERR_CERTIFICATE_REVOKED',
        ]);
      }
    });

    test("an RSA authority's certificate for a Picnic key", async () => {
      const verify = (allowClassical) =>
        verifyCertificate(read('their-mixed.crt'), {
          trust: [read('their-classical-root.crt')],
          allowClassical,
        });
      expect((await verify(true))[0].publicKey).toEqual(keysOf('Leaf', FULL_SET).publicKey);
      await expectRejection(() => verify(false), 'ERR_UNTRUSTED_CERTIFICATE');
    });
  });
});
