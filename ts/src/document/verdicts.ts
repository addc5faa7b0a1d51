/** Judges each signer of a document alone, and reads the document once for all of them. */

import type { FreshBytes } from '../arguments/bytes.ts';
import type { PicnicError } from '../errors.ts';
import { equalBytes } from '../formats/bytes.ts';
import { asRefusal, isRefusal, successes } from '../formats/failures.ts';
import { bestFit, isWorse, worstOf } from '../x509/faults.ts';
import { digestsOf, type ReadingOptions } from './digest.ts';
import { type DocumentSigner, documentChanged, type Envelope, isOver } from './envelope.ts';
import type { Question } from './question.ts';
import type { Reader } from './source.ts';
import { provenTimestamp, type Timestamp } from './stamps.ts';

/** Who signed a document. */
export interface VerifiedDocument {
  /** The signer's raw key. */
  readonly publicKey: FreshBytes;
  /** Only with `trust`, and from the verified chain. */
  readonly subject?: string;
  /** Present if a link of that chain is signed with RSA, ECDSA or Ed25519. */
  readonly classical?: true;
  /** Only with `timestampTrust`: when the signature existed, and who says so. */
  readonly timestamp?: Timestamp;
  /** The signer chose this, and nothing checks it. */
  readonly claimedSigningTime?: Date;
}

export interface Verdict {
  /** Undefined if it could not be read. */
  readonly signer?: DocumentSigner;
  /** Undefined unless its signature is genuine. */
  readonly result?: VerifiedDocument;
  /** The signer is good only if there are none. */
  readonly faults: PicnicError[];
}

/** For each question, a verdict on each signer. */
export async function judgeDocument(
  reader: Reader,
  envelope: Envelope,
  questions: Question[],
  reading: ReadingOptions,
): Promise<Verdict[][]> {
  const answers: Verdict[][] = [];
  for (const question of questions) {
    const verdicts: Verdict[] = [];
    for (const signer of envelope.signers) {
      verdicts.push(
        isRefusal(signer) ? { faults: [signer] } : await judge(signer, envelope, question),
      );
    }
    answers.push(verdicts);
  }
  // The signers come first, so that a signature by the wrong party costs no reading.
  const open = answers.flat().filter(isByRightParty);
  if (open.length > 0) {
    const algorithms = open.map(({ signer }) => signer.digestAlgorithm);
    const digests = await digestsOf(reader, algorithms, reading);
    for (const { faults } of open.filter(({ signer }) => !isOver(signer, digests))) {
      faults.push(documentChanged());
    }
  }
  return answers;
}

async function judge(
  signer: DocumentSigner,
  envelope: Envelope,
  question: Question,
): Promise<Verdict> {
  const { stampPolicy } = question;
  const stamp = stampPolicy && (await provenTimestamp(signer.info, stampPolicy).catch(asRefusal));
  const [timestamp] = successes([stamp]);
  const judgement = await question.judge(signer, envelope, timestamp?.time).catch(asRefusal);
  if (isRefusal(judgement)) {
    return { signer, faults: [judgement] };
  }
  const { signingTime } = signer.claims;
  const result = {
    ...(signingTime && { claimedSigningTime: signingTime }),
    ...judgement.party,
    ...(timestamp && { timestamp }),
  };
  return { signer, result, faults: [judgement.fault, stamp].filter(isRefusal) };
}

function isByRightParty(verdict: Verdict): verdict is Required<Verdict> {
  const { result, faults } = verdict;
  return !!result && !faults.some(({ code }) => isWorse(code, 'ERR_DOCUMENT_CHANGED'));
}

/** A good signer, or else the one that came closest to what was asked. */
export function closest(verdicts: Verdict[], envelope: Envelope, question: Question): Verdict {
  const isMeant = ({ signer }: Verdict) => signer && question.isMeant(signer, envelope);
  const right = verdicts.filter(isByRightParty);
  const meant = right.length > 0 || verdicts.length === 1 ? right : verdicts.filter(isMeant);
  return leastWrong(meant.length > 0 ? meant : verdicts);
}

/** Two signatures by one key are one signer, who is as good as the better of them. */
export function onePerKey(verdicts: Verdict[]): Verdict[] {
  const best = verdicts.map((each) =>
    leastWrong(verdicts.filter((other) => isSameKey(each, other))),
  );
  return [...new Set(best)];
}

/** Where this key's signatures stand among those that can be read. */
export function placesOf(verdict: Verdict, verdicts: Verdict[]): number[] {
  const readable = verdicts.filter(({ signer }) => signer);
  return readable.flatMap((each, at) => (isSameKey(verdict, each) ? [at] : []));
}

function isSameKey(a: Verdict, b: Verdict): boolean {
  return a === b || !!(a.result && b.result && equalBytes(a.result.publicKey, b.result.publicKey));
}

function leastWrong(verdicts: Verdict[]): Verdict {
  const weakness = ({ signer, result }: Verdict) => Number(!signer || result?.classical === true);
  const strongestFirst = [...verdicts].sort((a, b) => weakness(a) - weakness(b));
  return bestFit(strongestFirst, ({ faults }) => faults) as Verdict;
}

export function settle({ result, faults }: Verdict): PromiseSettledResult<VerifiedDocument> {
  return result && faults.length === 0
    ? { status: 'fulfilled', value: result }
    : { status: 'rejected', reason: worstOf(faults) };
}
