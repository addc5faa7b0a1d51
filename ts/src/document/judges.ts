/** Whether the right party signed: one known by its key, or one that a root vouches for. */

import { copy, type FreshBytes } from '../arguments/bytes.ts';
import type { Key } from '../arguments/key.ts';
import { PicnicError } from '../errors.ts';
import { equalBytes } from '../formats/bytes.ts';
import type { Certificate } from '../formats/certificate.ts';
import { asRefusal, attempt, successes } from '../formats/failures.ts';
import { formatName } from '../formats/names/format.ts';
import { isExpectedName } from '../formats/names/matching.ts';
import type { Name } from '../formats/names/name.ts';
import { keyIdentifierOf } from '../formats/public-key-info.ts';
import { checkIsPicnicSignature, isSignedBy } from '../formats/signature.ts';
import { once } from '../runtime/once.ts';
import { isForKey } from '../x509/certificates.ts';
import { isClassical } from '../x509/chain.ts';
import type { Policy } from '../x509/policy.ts';
import { type Envelope, MAX_SIGNERS } from './envelope.ts';
import {
  documentSignerFaults,
  findSignersPath,
  forged,
  ownCertificates,
  type Signatory,
} from './signatory.ts';

export interface Judgement {
  readonly party: {
    readonly publicKey: FreshBytes;
    readonly subject?: string;
    readonly classical?: true;
  };
  /** The worst rule that the signer's chain breaks. It does not cast doubt on the signature. */
  readonly fault?: PicnicError | undefined;
}

export interface Judge {
  /** Rejects unless the signature is genuine. A chain is judged at `provenTime`, if there is one. */
  judge(signer: Signatory, envelope: Envelope, provenTime?: Date): Promise<Judgement>;
  /** Whether it claims to be the party asked for. That only tells which refusal to report. */
  isMeant(signer: Signatory, envelope: Envelope): boolean;
}

export function byKeys(keys: Key[], allowPrehash: boolean): Judge {
  const labels = once(() => keys.map(keyIdentifierOf));
  const namedBy = (signer: Signatory, envelope: Envelope): Key[] => {
    const { identifier } = signer.info;
    const certificates = claimedCertificates(signer, envelope);
    const hasLabel = (at: number) =>
      'keyIdentifier' in identifier &&
      equalBytes(identifier.keyIdentifier, labels()[at] as Uint8Array);
    return keys.filter(
      (key, at) => hasLabel(at) || certificates.some((each) => isForKey(each, key)),
    );
  };
  const isMeant: Judge['isMeant'] = (signer, envelope) => namedBy(signer, envelope).length > 0;
  return {
    isMeant,
    async judge(signer, envelope) {
      // Labels prove nothing, so other keys are tried too, but no more than a full file has signers.
      const tries = Math.floor(MAX_SIGNERS / envelope.signers.length);
      const likeliest = keys.length === 1 ? keys : new Set([...namedBy(signer, envelope), ...keys]);
      const key = [...likeliest]
        .slice(0, tries)
        .find(({ bytes }) => isSignedBy(signer.signed, bytes, allowPrehash));
      if (key) {
        return { party: { publicKey: copy(key.bytes) } };
      }
      const fault = keys.length > tries ? 'names none of these keys' : 'was made with another key';
      throw isMeant(signer, envelope) ? forged() : wrongSigner(`The signature ${fault}.`);
    },
  };
}

export function byRoots(
  policy: Policy,
  expectedSubject: Name | undefined,
  chain: Certificate[],
): Judge {
  const isExpected = ({ subject }: Certificate) =>
    !expectedSubject || isExpectedName(subject, expectedSubject);
  const subjectFaults = (leaf: Certificate) =>
    isExpected(leaf)
      ? []
      : [wrongSigner(`The signer is "${formatName(leaf.subject)}", not the expected subject.`)];
  return {
    isMeant: (signer, envelope) => claimedCertificates(signer, envelope).some(isExpected),
    async judge(signer, envelope, provenTime) {
      // `allowClassical` is for the links of the chain alone.
      checkIsPicnicSignature(signer.signed.algorithm);
      const { certificates, unreadable } = envelope.carried();
      const { path, fault } = await findSignersPath(
        signer,
        { certificates: [...certificates, ...chain], unreadable },
        { ...policy, provenTime },
        (each) => [...subjectFaults(each[0] as Certificate), ...documentSignerFaults(each)],
      ).catch((error) => {
        const isUntrusted = asRefusal(error).code === 'ERR_UNTRUSTED_CERTIFICATE';
        throw isUntrusted && isLoneForgery(signer, envelope, policy) ? forged() : error;
      });
      const { key, subject } = path[0] as Certificate;
      const party = { publicKey: copy(key.publicKey as Uint8Array), subject: formatName(subject) };
      return { party: isClassical(path) ? { ...party, classical: true } : party, fault };
    },
  };
}

export function claimedCertificates(signer: Signatory, envelope: Envelope): Certificate[] {
  return successes([attempt(() => ownCertificates(signer, envelope.carried()))]).flat();
}

/** A forgery is worse than an unknown root, and for a lone signer it costs one check to tell. */
function isLoneForgery(signer: Signatory, envelope: Envelope, { allowPrehash }: Policy): boolean {
  const [own, another] = envelope.signers.length === 1 ? claimedCertificates(signer, envelope) : [];
  const publicKey = own?.key.publicKey;
  return !!publicKey && !another && !isSignedBy(signer.signed, publicKey, allowPrehash);
}

function wrongSigner(message: string): PicnicError {
  return new PicnicError('ERR_WRONG_SIGNER', message);
}
