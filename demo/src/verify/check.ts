/** Puts the inputs to the package, and records what it finds. It draws no conclusion. */

import { fingerprint, type PicnicErrorCode } from 'picnic-pq';
import {
  readSignature,
  type SignerClaims,
  type SignerResult,
  type VerifiedDocument,
  type VerifyDocumentOptions,
  verifySigners,
} from 'picnic-pq/document';
import { importPublicKey } from 'picnic-pq/keys';
import { readSmall } from '../page/files.ts';
import { codeOf, reasonFor } from '../page/reasons.ts';
import type { Anchor } from '../trust/anchors.ts';
import { anchorsInUse, type Inputs, partiesWith, trustedFor } from './inputs.ts';

export interface Accepted {
  readonly signed: VerifiedDocument;
  readonly fingerprint: string;
  /** The key or certificate that it was accepted under. */
  readonly anchor: Anchor;
  readonly hadLists: boolean;
}

export interface Refused {
  readonly code: PicnicErrorCode | undefined;
  readonly reason: string;
}

export type Outcome = (Accepted | Refused) & {
  /** The claims that are this signer's: two if it signed twice, and none if it cannot be read. */
  readonly places: number[];
  /** Why its time-stamp did not count, where the user trusts some authority. */
  readonly stampFault?: string;
};

export interface Answers {
  /** What the signers that can be read say of themselves. */
  readonly claims: SignerClaims[];
  /** For the keys, and for each certificate in use: an outcome for each signer. */
  readonly outcomes: Outcome[][];
}

/** `inputs` is what they were found for. A refusal is of the files as a whole. */
export type Findings = { readonly inputs: Inputs } & (Answers | Refused);

type Reading = Pick<VerifyDocumentOptions, 'signal' | 'onProgress'>;

interface Question {
  readonly anchors: Anchor[];
  readonly options: VerifyDocumentOptions;
}

/** The most that one call takes. */
const KEYS_AT_ONCE = 1024;

export async function check(inputs: Inputs, reading: Reading): Promise<Findings> {
  try {
    const signature = await readSmall(inputs.signature as File, 'a signature');
    const claims = readSignature(signature).signers;
    const isStamped = claims.some(({ claimedStampTime }) => claimedStampTime);
    const stampRoots = isStamped ? trustedFor('time-stamps', inputs).map(({ pem }) => pem) : [];
    const outcomes: Outcome[][] = [];
    // A question that no signer answers to does not read the document.
    for (const question of questionsFor(inputs)) {
      const ask = async (more: VerifyDocumentOptions) => {
        const options = { ...question.options, ...more, ...reading };
        const results = await verifySigners(inputs.document as File, signature, options);
        return results.map((result) => toOutcome(result, question));
      };
      outcomes.push(await askWithStamps(ask, stampRoots));
    }
    return { inputs, claims, outcomes };
  } catch (error) {
    return { inputs, ...toRefused(error) };
  }
}

function questionsFor(inputs: Inputs): Question[] {
  const all = anchorsInUse(inputs);
  const keys = all.filter(({ kind }) => kind === 'key');
  const questions = all.filter(({ kind }) => kind !== 'key').map((each) => byRoot(each, inputs));
  for (let at = 0; at < keys.length; at += KEYS_AT_ONCE) {
    const anchors = keys.slice(at, at + KEYS_AT_ONCE);
    questions.push({
      anchors,
      options: { publicKeys: anchors.map(({ pem }) => importPublicKey(pem)) },
    });
  }
  return questions;
}

function byRoot(anchor: Anchor, inputs: Inputs): Question {
  const { ownLists, extras } = inputs;
  const given = [
    ...partiesWith(anchor, inputs).flatMap(({ lists }) => lists),
    ...extras.flatMap(({ lists }) => lists),
  ];
  const hasLists = given.length > 0 || ownLists.has(anchor.fingerprint);
  const options = {
    trust: [anchor.pem],
    chain: extras.flatMap(({ certificates }) => certificates),
    // Any authority that is run here may be a link of the chain.
    crls: hasLists ? [...given, ...ownLists.values()] : undefined,
    // The user was told what such a root is when they chose it.
    allowClassical: anchor.isClassical,
  };
  return { anchors: [anchor], options };
}

/** A signer without a good stamp is not refused for that, but is judged as of now. */
async function askWithStamps(
  ask: (more: VerifyDocumentOptions) => Promise<Outcome[]>,
  timestampTrust: string[],
): Promise<Outcome[]> {
  if (timestampTrust.length === 0) {
    return ask({});
  }
  const lacksStamp = (outcome: Outcome): outcome is Outcome & Refused =>
    'code' in outcome && outcome.code === 'ERR_BAD_TIMESTAMP';
  const stamped = await ask({ timestampTrust });
  const plain = stamped.some(lacksStamp) ? await ask({}) : [];
  return stamped.map((outcome, at) =>
    lacksStamp(outcome) ? { ...plain[at], stampFault: outcome.reason } : outcome,
  );
}

function toOutcome(result: SignerResult, { anchors, options }: Question): Outcome {
  const { places } = result;
  if (result.status === 'rejected') {
    return { ...toRefused(result.reason), places };
  }
  const hex = fingerprint(result.value.publicKey);
  const anchor = anchors.find((each) => each.fingerprint === hex) ?? anchors[0];
  const hadLists = options.crls !== undefined;
  return { signed: result.value, fingerprint: hex, anchor, hadLists, places };
}

function toRefused(error: unknown): Refused {
  return { code: codeOf(error), reason: reasonFor(error) };
}
