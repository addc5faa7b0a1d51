/** The command's CA with a long ledger. Each figure is a whole process, with a heap of 256 MB. */

import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { decodeLedger, encodeLedger, toLedgerTime } from '../ts/src/formats/x509/ledger.ts';
import { runBenchmark } from './command.ts';
import { median, secondsOf } from './measure.ts';
import { startTable } from './table.ts';

const COMMAND = fileURLToPath(new URL('../dist/cjs/command/main.cjs', import.meta.url));
const HEAP = '--max-old-space-size=256';
const CA = '--ca-cert root.crt --ca-key root.key';
const LEDGERS = [
  { certificates: 1000, revoked: 100 },
  { certificates: 100_000, revoked: 10_000 },
  { certificates: 100_000, revoked: 100_000 },
];
const JOBS = {
  'cert issue': `cert issue --request web.csr ${CA} --dns www.example.com --out web.crt`,
  'a CRL': `cert revoke ${CA} --crl root.crl`,
  'cert list': `cert list ${CA}`,
};

function run(folder: string, args: string): void {
  execFileSync(process.execPath, [HEAP, COMMAND, ...args.split(' ')], {
    cwd: folder,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
}

function startAuthority(folder: string): void {
  run(folder, 'keygen --out root');
  run(folder, 'keygen --out web');
  run(folder, 'cert self --key root.key --subject CN=Root,O=Example --ca --out root.crt');
  run(folder, 'cert request --key web.key --subject CN=www.example.com,O=Example --out web.csr');
  run(folder, JOBS['cert issue']);
  run(folder, `cert revoke ${CA} --crl root.crl --new`);
}

/** Fills the ledger with its one real record, under other serial numbers and fingerprints. */
function fillLedger(path: string, { certificates, revoked }: (typeof LEDGERS)[number]): void {
  const ledger = decodeLedger(readFileSync(path));
  const [{ toBeSigned }] = ledger.certificates.values();
  const date = toLedgerTime(new Date());
  while (ledger.certificates.size < certificates) {
    const serial = `40${randomBytes(15).toString('hex')}`;
    ledger.certificates.set(serial, { fingerprint: randomBytes(32).toString('hex'), toBeSigned });
    if (ledger.statuses.size < revoked) {
      ledger.statuses.set(serial, { state: 'revoked', date, reason: 'superseded' });
    }
  }
  writeFileSync(path, encodeLedger(ledger));
}

await runBenchmark({ suite: 'authority', flags: ['processes'] }, ({ processes }) => {
  const printRow = startTable(['certificates', 'revoked'], ['ledger', ...Object.keys(JOBS)]);
  for (const size of LEDGERS) {
    const folder = mkdtempSync(join(tmpdir(), 'picnic-pq-'));
    try {
      startAuthority(folder);
      const ledger = join(folder, 'root.ledger');
      fillLedger(ledger, size);
      // So that each timed run also has a CRL of full length to merge.
      run(folder, JOBS['a CRL']);
      const times = Object.values(JOBS).map((args) =>
        median(Array.from({ length: processes }, () => secondsOf(() => run(folder, args)))),
      );
      printRow(
        Object.values(size).map((count) => count.toLocaleString('en')),
        [
          `${(statSync(ledger).size / 1e6).toFixed(1)} MB`,
          ...times.map((time) => `${time.toFixed(2)} s`),
        ],
      );
    } finally {
      rmSync(folder, { recursive: true });
    }
  }
});
