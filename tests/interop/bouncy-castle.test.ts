import { execFileSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { sets } from '../support/helpers.ts';
import { describeWithTool } from '../support/tools.ts';
import { writeOurFiles } from './files.ts';

const LIBRARIES = resolve('build/interop/libraries');

/** The higher levels are slow in Java, and differ only in an identifier and in lengths. */
const SETS = sets
  .map(({ name }) => name)
  .filter((name) => name.includes('L1') || name === 'picnic-L5-UR');
const ENCRYPTED_SET = 'picnic3-L1';

const verdictsFor = (set: string) => [
  'secret key: true',
  ...(set === ENCRYPTED_SET ? ['encrypted key: true'] : []),
  'root: true',
  'leaf: true',
  'leaf under its own key: false',
  'request: true',
  'bare document: true',
  'changed document: false',
  'SHA-512 document: true',
  'changed SHA-512 document: false',
  'certified document: true',
];

describeWithTool('mvn', 'Bouncy Castle 1.85', () => {
  test('accepts our keys, certificates, requests and signed documents', async () => {
    const fetch = ['dependency:copy-dependencies', `-DoutputDirectory=${LIBRARIES}`];
    execFileSync('mvn', ['--batch-mode', '--quiet', ...fetch], { cwd: __dirname });
    const folders = await Promise.all(
      SETS.map((set) => writeOurFiles('bouncy-castle', set, { encrypted: set === ENCRYPTED_SET })),
    );

    const program = ['-cp', join(LIBRARIES, '*'), join(__dirname, 'Check.java')];
    const printed = execFileSync('java', [...program, ...folders], { encoding: 'utf8' });
    expect(printed.trim().split(/\r?\n/)).toEqual(
      SETS.flatMap((set) => verdictsFor(set).map((verdict) => `${set}, ${verdict}`)),
    );
  }, 600_000);
});
