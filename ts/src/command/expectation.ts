/** Whom `verify` expects to have signed, read once for all the files, and whether they all did. */

import type { VerifiedDocument, VerifyDocumentOptions } from '../document/index.ts';
import { equalBytes } from '../formats/bytes.ts';
import { parseName } from '../formats/names/parse.ts';
import { PicnicError } from '../index.ts';
import { throwWorst } from '../x509/faults.ts';
import { nameOf, usage } from './failure.ts';
import { readCertificateFiles, readListFiles } from './files/certificates.ts';
import { readPublicKey, readPublicKeys } from './files/keys.ts';
import { readEach } from './io/input.ts';

export interface ExpectationFlags {
  key?: string[];
  keys?: string;
  trust?: string[];
  subject?: string[];
  crl?: string[];
  tsaTrust?: string[];
  at?: Date;
  allowClassical?: boolean;
  allowPrehash?: boolean;
}

/** A signer that must be there. */
export interface Expected {
  /** As in "--key alice.pub". Only where there are several, to tell which one fails. */
  readonly flag?: string | undefined;
  readonly question: VerifyDocumentOptions;
}

export function filesOf({ key, keys, trust, crl, tsaTrust }: ExpectationFlags): string[] {
  return [key, keys, trust, crl, tsaTrust].flatMap((paths) => paths ?? []);
}

export async function readExpected(flags: ExpectationFlags): Promise<Expected[]> {
  const { tsaTrust, crl, at, allowPrehash } = flags;
  const signers = await readSigners(flags);
  const timestampTrust = tsaTrust && (await readCertificateFiles(tsaTrust, crl));
  return signers.map(({ flag, question }) => ({
    flag: signers.length > 1 ? flag : undefined,
    question: { ...question, timestampTrust, at, allowPrehash },
  }));
}

async function readSigners(flags: ExpectationFlags): Promise<Expected[]> {
  if (flags.keys !== undefined) {
    return [{ question: { publicKeys: await readPublicKeys(flags.keys) } }];
  }
  return flags.key ? byKeys(flags.key) : byRoots(flags);
}

async function byKeys(paths: string[]): Promise<Expected[]> {
  const keys = await readEach(paths, readPublicKey);
  const names = paths.map(nameOf);
  const twins = findTwins(keys);
  if (twins) {
    const [first, second] = twins;
    throw usage(`${names[first]} and ${names[second]} are the same key, so not two signers.`);
  }
  return keys.map((publicKey, at) => ({ flag: `--key ${names[at]}`, question: { publicKey } }));
}

async function byRoots(flags: ExpectationFlags): Promise<Expected[]> {
  const { trust = [], subject, crl, allowClassical } = flags;
  for (const name of subject ?? []) {
    parseName(name, '--subject');
  }
  const question = {
    trust: await readCertificateFiles(trust, crl),
    crls: crl && (await readListFiles(crl, [...trust, ...(flags.tsaTrust ?? [])])),
    allowClassical,
  };
  const asking = (expectedSubject: string): Expected => ({
    flag: `--subject "${expectedSubject}"`,
    question: { ...question, expectedSubject },
  });
  return subject?.map(asking) ?? [{ question }];
}

/** Throws the worst fault, unless each of the expected has signed with a key of their own. */
export function allSigners(
  answers: PromiseSettledResult<VerifiedDocument>[],
  expected: Expected[],
): VerifiedDocument[] {
  const signers: VerifiedDocument[] = [];
  const faults: PicnicError[] = [];
  for (const [at, answer] of answers.entries()) {
    if (answer.status === 'fulfilled') {
      signers.push(answer.value);
    } else {
      faults.push(faultOf(expected[at] as Expected, answer.reason));
    }
  }
  throwWorst(faults);
  const twins = findTwins(signers.map(({ publicKey }) => publicKey));
  if (twins) {
    const [first, second] = twins.map((at) => expected[at]?.flag);
    throw new PicnicError('ERR_WRONG_SIGNER', `One key meets both ${first} and ${second}.`);
  }
  return signers;
}

function faultOf({ flag }: Expected, reason: unknown): PicnicError {
  if (!(reason instanceof PicnicError)) {
    throw reason;
  }
  return flag ? new PicnicError(reason.code, `For ${flag}: ${reason.message}`) : reason;
}

/** The places of the first two keys that are the same. */
function findTwins(keys: Uint8Array[]): [number, number] | undefined {
  for (const [second, key] of keys.entries()) {
    const first = keys.findIndex((other) => equalBytes(other, key));
    if (first < second) {
      return [first, second];
    }
  }
  return undefined;
}
