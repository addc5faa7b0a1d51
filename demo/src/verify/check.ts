/** Puts the inputs to the package, and records what it finds. It draws no conclusion. */

import type { PicnicErrorCode } from 'picnic-pq';
import {
  createTrustStore,
  readSignature,
  type SignerClaims,
  type SignerResult,
  type TrustStore,
  type VerifySignersOptions,
  verifySigners,
} from 'picnic-pq/document';
import { importPublicKey } from 'picnic-pq/keys';
import { readSmall } from '../page/files.ts';
import { codeOf, reasonFor } from '../page/reasons.ts';
import { anchorsInUse, type Inputs, trustedFor } from './inputs.ts';

export interface Answer {
  /** What the signers that can be read say of themselves. */
  readonly claims: SignerClaims[];
  readonly results: SignerResult[];
}

/** Of the files as a whole. */
export interface Refused {
  readonly code: PicnicErrorCode | undefined;
  readonly reason: string;
}

/** `inputs` is what they were found for. */
export type Findings = { readonly inputs: Inputs } & (Answer | Refused);

type Reading = Pick<VerifySignersOptions, 'signal' | 'onProgress'>;

export async function check(inputs: Inputs, reading: Reading): Promise<Findings> {
  try {
    const signature = await readSmall(inputs.signature as File, 'a signature');
    const claims = readSignature(signature).signers;
    const options = { trust: storeFor(inputs), ...reading };
    const results = await verifySigners(inputs.document as File, signature, options);
    return { inputs, claims, results };
  } catch (error) {
    return { inputs, code: codeOf(error), reason: reasonFor(error) };
  }
}

function storeFor(inputs: Inputs): TrustStore {
  const { trusted, ownLists, extras } = inputs;
  const anchors = anchorsInUse(inputs);
  const keys = anchors.filter(({ kind }) => kind === 'key');
  const clocks = trustedFor('time-stamps', inputs).map(({ pem }) => pem);
  const dropped = extras.flatMap(({ lists }) => lists);
  const checksCertificates = keys.length < anchors.length || clocks.length > 0;
  return createTrustStore({
    publicKeys: keys.map(({ pem }) => importPublicKey(pem)),
    certificates: anchors.filter(({ kind }) => kind !== 'key').map(({ pem }) => pem),
    // The user was told what such a root is when they chose it.
    allowClassical: anchors.some(({ isClassical }) => isClassical),
    ...(clocks.length > 0 && { timestampTrust: clocks, allowUnstamped: true }),
    ...(checksCertificates && {
      chain: extras.flatMap(({ certificates }) => certificates),
      crls: [...trusted.flatMap(({ lists }) => lists), ...ownLists.values(), ...dropped],
      // To drop a list is to ask for this signature's revocation to be checked.
      allowMissingCrls: dropped.length === 0,
    }),
  });
}
