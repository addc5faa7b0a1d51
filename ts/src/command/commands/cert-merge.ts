import { Argument } from 'commander';
import { invalidFormat } from '../../formats/refusals.ts';
import { MAX_LEDGER_BYTES } from '../../formats/x509/ledger.ts';
import { type AuthorityFlags, authorityOptions, withAuthority } from '../authority/open.ts';
import { about, nameOf } from '../failure.ts';
import { findInput, readEach, readUpTo } from '../io/input.ts';
import type { Subcommand } from '../subcommand.ts';
import { print } from '../terminal/print.ts';

export const certMergeCommand: Subcommand = {
  name: 'merge',
  summary: "add certificates, CRLs or another ledger to a CA's ledger",
  description:
    "Add to a CA's ledger what it lacks, from certificates that the CA issued, its CRLs or other copies of the ledger. " +
    'Verifiers learn of any change from the next CRL, which cert revoke makes.',
  argument: new Argument('<file...>', 'files that each hold a certificate, a CRL or a ledger'),
  options: [...authorityOptions()],
  examples: ['cert merge bob.crt laptop/root.ledger --ca-cert root.crt --ca-key root.key'],
  run: merge,
};

async function merge(paths: string[], flags: AuthorityFlags): Promise<void> {
  const files = await readEach(paths, async (path) => ({ path, bytes: await read(path) }));
  const lines = await withAuthority(flags, ({ record, ledgerPath }) =>
    record(async (authority) => {
      const done: string[] = [];
      for (const { path, bytes } of files) {
        const { certificates, revocations, releases } = await about(path, () =>
          authority.merge(bytes),
        );
        const news = `certificates ${certificates}, revocations ${revocations}, lifted holds ${releases}`;
        done.push(`Merged ${nameOf(path)} into ${ledgerPath}. New: ${news}`);
      }
      return done;
    }),
  );
  await print(lines);
}

function read(path: string): Promise<Uint8Array> {
  return about(path, async () => {
    const bytes = await readUpTo(findInput(path), MAX_LEDGER_BYTES);
    if (!bytes) {
      throw invalidFormat('It is too large to be a certificate, a CRL or a ledger.');
    }
    return bytes;
  });
}
