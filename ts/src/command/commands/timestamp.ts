import { Argument } from 'commander';
import { addCrls, readSignature } from '../../document/index.ts';
import { equalBytes } from '../../formats/bytes.ts';
import { readSignedData } from '../../formats/cms/signed-data.ts';
import { readOne } from '../../formats/files/select-items.ts';
import { readCrl } from '../../x509/index.ts';
import { readCrlFiles } from '../../x509/trust-files.ts';
import { repeatable } from '../arguments/option-values.ts';
import { jsonOption } from '../arguments/options.ts';
import { type FileReport, reportOnEach } from '../each-file.ts';
import { about, usage } from '../failure.ts';
import { toText } from '../fields.ts';
import { readBundleFile } from '../files/certificates.ts';
import { withRewritableSignature } from '../files/signatures.ts';
import { readEach } from '../io/input.ts';
import { type Timestamper, type TsaFlags, timestamperOf, tsaOptions } from '../signing/tsa.ts';
import type { Subcommand } from '../subcommand.ts';
import { warn } from '../terminal/print.ts';

const UNVERIFIED =
  'The CRLs were not checked. Before you archive the file, verify it with --revocation-at timestamp.';

interface Options extends TsaFlags {
  crl?: string[];
  json?: boolean;
}

export const timestampCommand: Subcommand = {
  name: 'timestamp',
  summary: 'add a time-stamp or CRLs to signatures',
  description:
    'Add a time-stamp token to each signer of a signature file, or embed certificate revocation ' +
    'lists (CRLs) in it. The TSA sees only a hash of the signature. With CRLs that were made ' +
    'after its time-stamp, a signature can be verified long after its certificates have expired.',
  argument: new Argument('<signature...>', 'the .p7s or .p7m files, which are changed in place'),
  options: [
    repeatable('--crl <file>', 'a CRL to embed in each signature'),
    jsonOption(),
    ...tsaOptions(),
  ],
  kindsTaken: { '--crl': 'revocation list' },
  examples: [
    'timestamp contract.pdf.p7m --tsa https://tsa.example/',
    'timestamp contract.pdf.p7m --crl root.crl',
  ],
  run: extendFiles,
};

async function extendFiles(paths: string[], options: Options): Promise<void> {
  const { crl = [], json } = options;
  const timestamper = await timestamperOf(options);
  if (!timestamper && crl.length === 0) {
    throw usage('Say what to add: a time-stamp with --tsa, or a CRL with --crl.');
  }
  const crls = await readEach(crl, (path) => about(path, () => readCrlFile(path)));
  await reportOnEach(paths, { isMany: paths.length > 1, json }, (path) =>
    extend(path, timestamper, crls),
  );
}

async function readCrlFile(path: string): Promise<Uint8Array> {
  const bytes = await readBundleFile(path, 'a CRL');
  try {
    readCrlFiles([bytes]);
    return bytes;
  } catch (error) {
    throw (error as Error).cause ?? error;
  }
}

/** With nothing to add, the file is left alone. */
function extend(
  path: string,
  timestamper: Timestamper | undefined,
  crls: Uint8Array[],
): Promise<FileReport> {
  return withRewritableSignature(path, ({ signature, replace }) =>
    about(path, async () => {
      const withCrls = crls.length > 0 ? await addCrls(signature, crls) : signature;
      const extended = timestamper ? await timestamper(withCrls) : withCrls;
      const stampsAdded = countChangedSigners(signature, extended);
      const crlCount = (each: Uint8Array) => readSignature(each).crls?.length ?? 0;
      const crlsAdded = crls.length > 0 ? crlCount(extended) - crlCount(signature) : 0;
      if (stampsAdded + crlsAdded > 0) {
        await replace(extended);
      }
      if (crls.length > 0) {
        warnOfRevocations(path, extended, crls);
        warnOfGaps(path, extended);
      }
      const added = [...counted(stampsAdded, 'time-stamp'), ...counted(crlsAdded, 'CRL')];
      const line =
        added.length > 0
          ? `Added ${added.join(' and ')} to ${path}`
          : `${path} already has all that was to be added`;
      const lines = crlsAdded > 0 ? [line, UNVERIFIED] : [line];
      return { fields: { stampsAdded, crlsAdded }, line, lines };
    }),
  );
}

function countChangedSigners(before: Uint8Array, after: Uint8Array): number {
  const signerInfosOf = (file: Uint8Array) =>
    readSignedData(readOne(file, 'The signature', 'signature')).signers.map(
      ({ encoded }) => encoded,
    );
  const earlier = signerInfosOf(before);
  return signerInfosOf(after).filter((info) => !earlier.some((each) => equalBytes(each, info)))
    .length;
}

function counted(count: number, noun: string): string[] {
  return count === 0 ? [] : [count === 1 ? `a ${noun}` : `${count} ${noun}s`];
}

function warnOfRevocations(path: string, signature: Uint8Array, files: Uint8Array[]): void {
  const { certificates } = readSignature(signature);
  for (const { issuer, revoked } of readCrlFiles(files).crls.map(({ der }) => readCrl(der))) {
    const serialNumbers = new Set(revoked.map(({ serialNumber }) => serialNumber));
    for (const certificate of certificates) {
      if (certificate.issuer === issuer && serialNumbers.has(certificate.serialNumber)) {
        warn(`A CRL that is now in ${path} revokes "${certificate.subject}".`);
      }
    }
  }
}

/** Now is the time to learn of them, and not in twenty years. Nothing here is verified. */
function warnOfGaps(path: string, signature: Uint8Array): void {
  const { signers, certificates, crls = [] } = readSignature(signature);
  const times = signers.map(({ claimedStampTime }) => claimedStampTime?.getTime() ?? Number.NaN);
  const lastSecond = new Date(1000 * Math.floor(Math.max(...times) / 1000));
  if (Number.isNaN(lastSecond.getTime())) {
    warn(
      `A signer of ${path} has no time-stamp. Get one with --tsa, and then embed CRLs that are made after it.`,
    );
    return;
  }
  for (const { subject, issuer, notAfter } of certificates) {
    const isCovered = crls.some(
      (crl) => crl.issuer === issuer && lastSecond <= crl.thisUpdate && crl.thisUpdate <= notAfter,
    );
    if (subject !== issuer && !isCovered) {
      warn(
        `${path} cannot yet show that "${subject}" was good when it was time-stamped. Embed a CRL that ` +
          `"${issuer}" made from ${toText(lastSecond)} to ${toText(notAfter)}.`,
      );
    }
  }
}
