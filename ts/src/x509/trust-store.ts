/** All that a verifier trusts and holds, read once. */

import type { Bytes } from '../arguments/bytes.ts';
import { checkDate, checkFlag, checkList } from '../arguments/checks.ts';
import { checkOptions } from '../arguments/options.ts';
import { invalidArgument } from '../errors.ts';
import { compareBytes } from '../formats/bytes.ts';
import type { Encoded } from '../formats/files/read-items.ts';
import { formatName } from '../formats/names/format.ts';
import { canonicalName } from '../formats/names/matching.ts';
import type { PrehashOptions } from '../formats/signature.ts';
import { version } from '../generated/version.ts';
import type { PathInputs } from './path.ts';
import { CertificatePool, KeyPool } from './pools.ts';
import { readAnchorFiles, readChainFiles, readCrlFiles } from './trust-files.ts';

const MAX_KEYS = 65_536;

// A registered symbol is the same in the ESM and CommonJS builds, which can thus share a store.
const CONTENTS = Symbol.for(`picnic-pq@${version}.TrustStore`);

/** Keys, trust anchors and CRLs that were read once. It never changes: for a new CRL, make another. */
export interface TrustStore {
  /** Marks the object as a trust store. */
  readonly [Symbol.toStringTag]: 'TrustStore';
  /**
   * The trust anchors whose revocation would go unseen. The store has a CRL in the name of their
   * issuer, but cannot verify it, because that issuer is not a trust anchor too.
   */
  readonly unwatchedAnchors: readonly { readonly subject: string; readonly issuer: string }[];
}

/** Whom to trust. At least one of `publicKeys` and `certificates` is needed. */
export interface TrustStoreOptions extends PrehashOptions {
  /**
   * Up to 65,536 raw public keys that are trusted without a certificate. `importKeySet` reads them
   * from a key set.
   */
  publicKeys?: readonly Bytes[] | undefined;
  /**
   * Trust anchors, as files in PEM or DER. A CA's certificate vouches for every certificate that
   * the CA has issued. Any other is pinned: it vouches only for its own key.
   */
  certificates?: readonly Encoded[] | undefined;
  /**
   * Intermediate certificates that may complete the path of a signer or a TSA. They are not
   * trusted.
   */
  chain?: readonly Encoded[] | undefined;
  /**
   * CRLs, as files in PEM or DER. With this option, even as an empty array, every certificate below
   * a trust anchor needs a current CRL of its issuer. Without it, none is required.
   */
  crls?: readonly Encoded[] | undefined;
  /**
   * Trust anchors for time-stamping authorities (TSAs). With this option, each signer needs a
   * time-stamp token that leads to one, and its certificates are validated at that token's time.
   */
  timestampTrust?: readonly Encoded[] | undefined;
  /**
   * Accepts certificates that are signed with RSA, ECDSA or Ed25519, which a quantum computer could
   * forge. The default is `false`.
   */
  allowClassical?: boolean | undefined;
  /**
   * For when only some CAs publish CRLs. A current CRL is then required only of a CA that has one
   * in `crls`, and of the CAs below it. The default is `false`.
   */
  allowMissingCrls?: boolean | undefined;
  /**
   * With `timestampTrust`: a signer without a trusted time-stamp token is validated as of now, and
   * not refused. The default is `false`.
   */
  allowUnstamped?: boolean | undefined;
}

/** What a store holds. */
export interface Trust extends Omit<PathInputs, 'at'> {
  readonly keys: KeyPool;
  /** Undefined if time-stamps are not checked. */
  readonly timestampAnchors: CertificatePool | undefined;
  readonly requiresTimestamp: boolean;
}

/** The same for one verification. */
export interface TrustAtTime extends Trust, PathInputs {
  /** Whether the caller chose `at`. */
  readonly isTimeGiven: boolean;
}

/** The options with which a verification takes a store, or makes one for itself. */
export interface TrustOptions
  extends Pick<TrustStoreOptions, 'chain' | 'crls' | 'allowClassical' | 'allowPrehash'> {
  /** A store from `createTrustStore`, or the certificates of trust anchors. */
  trust: TrustStore | readonly Encoded[];
  /** When the certificates must be valid, and the CRLs current. The default is now. */
  at?: Date | undefined;
}

/**
 * When `trust` is a store, only `chain` and `at` may stand beside it. The rest go to
 * `createTrustStore`.
 */
export interface CallOptions
  extends Omit<TrustOptions, 'trust'>,
    Pick<TrustStoreOptions, 'publicKeys' | 'timestampTrust'> {
  /** A store from `createTrustStore`, or the certificates of trust anchors. */
  trust?: TrustOptions['trust'] | undefined;
}

export const TRUST_OPTIONS = [
  'trust',
  'chain',
  'crls',
  'at',
  'allowPrehash',
  'allowClassical',
] as const;

/**
 * Reads keys, certificates and CRLs once, for any number of verifications. Pass the store as their
 * `trust`. A CRL is used wherever it is found, even in a file of `certificates` or `chain`.
 *
 * @param options Whom to trust: `publicKeys`, `certificates` or both. The rest are optional.
 * @throws `ERR_INVALID_FORMAT` if a file is damaged or of another kind, or if a file of trust
 *   anchors holds both a CA's certificate and a leaf that it issued. The error's `option` and
 *   `index` say which file.
 * @throws `ERR_INVALID_KEY` if a key is malformed, or is a secret key.
 * @throws `ERR_INVALID_ARGUMENT` if it would trust nobody, or for an option that is bad, unknown or
 *   of no use beside the others.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { signDocument, verifyDocument } from 'picnic-pq/document';
 * import { createTrustStore } from 'picnic-pq/x509';
 *
 * const { secretKey, publicKey } = keygen();
 * const trust = createTrustStore({ publicKeys: [publicKey] });
 *
 * const contract = new Blob(['Pay 10.']);
 * const signature = await signDocument(contract, { secretKey });
 * const { evidence } = await verifyDocument(contract, signature, { trust });
 * evidence.revocation.status; // => 'not checked'
 * ```
 */
export function createTrustStore(options: TrustStoreOptions): TrustStore {
  const checked = checkOptions(options, [
    'publicKeys',
    'certificates',
    'chain',
    'crls',
    'timestampTrust',
    'allowClassical',
    'allowPrehash',
    'allowMissingCrls',
    'allowUnstamped',
  ]);
  const trust = Object.freeze(readTrust(checked, 'certificates'));
  const unwatchedAnchors = [trust.anchors, trust.timestampAnchors].flatMap((anchors) =>
    anchors ? unwatchedAmong(anchors, trust) : [],
  );
  const store = { [Symbol.toStringTag]: 'TrustStore', unwatchedAnchors } as const;
  return Object.freeze(Object.defineProperty(store, CONTENTS, { value: trust }));
}

function unwatchedAmong(anchors: CertificatePool, { crls }: Trust): TrustStore['unwatchedAnchors'] {
  const publishers = new Set(crls.map(({ issuer }) => canonicalName(issuer)));
  return anchors.all
    .filter(
      ({ issuer }) => publishers.has(canonicalName(issuer)) && anchors.named(issuer).length === 0,
    )
    .map(({ subject, issuer }) => ({ subject: formatName(subject), issuer: formatName(issuer) }));
}

/** The store that a call was given, or the one that its options describe. */
export function trustOf(options: CallOptions): TrustAtTime {
  const { trust, chain, at, ...terms } = options;
  const stored: Trust | undefined = Object(trust)[CONTENTS];
  if (!stored && trust !== undefined && !Array.isArray(trust)) {
    throw invalidArgument(
      "trust must be an array of PEM or DER, or a store from this version's createTrustStore.",
    );
  }
  const [surplus] = stored ? Object.keys(terms) : [];
  if (surplus) {
    throw invalidArgument(`${surplus} cannot stand beside a store. Give it to createTrustStore.`);
  }
  const contents = stored
    ? withChain(stored, chain)
    : readTrust({ certificates: trust as Encoded[] | undefined, chain, ...terms }, 'trust');
  if (at !== undefined) {
    checkHasAnchors(contents, 'at');
  }
  const time = at === undefined ? new Date() : new Date(checkDate(at, 'at'));
  // Here and on the rest of a verification's way, a spread comes last: Node 20 takes ten times as
  // long to add fields after one.
  return { at: time, isTimeGiven: at !== undefined, ...contents };
}

export function withRevocationAt(trust: TrustAtTime, revocationAt: unknown = 'now'): TrustAtTime {
  if (revocationAt === 'now') {
    return trust;
  }
  if (revocationAt !== 'timestamp') {
    throw invalidArgument("revocationAt must be 'now' or 'timestamp'.");
  }
  if (!trust.timestampAnchors) {
    throw invalidArgument(
      'revocationAt needs timestampTrust, as only a trusted time-stamp gives the time.',
    );
  }
  if (trust.anchors.all.length + trust.crls.length === 0) {
    throw invalidArgument('revocationAt would not be used, as only bare keys are trusted.');
  }
  return { ...trust, crlPolicy: 'all', isRevocationAtProvenTime: true };
}

/** `anchorsOption` is the caller's name for `certificates`. */
function readTrust(options: TrustStoreOptions, anchorsOption: string): Trust {
  const { publicKeys = [], certificates = [], crls, timestampTrust } = options;
  const flag = (name: keyof TrustStoreOptions) => checkFlag(options[name], name);
  if (checkList(publicKeys, 'publicKeys', 'raw keys').length > MAX_KEYS) {
    throw invalidArgument(`publicKeys holds at most ${MAX_KEYS} keys.`);
  }
  const keys = new KeyPool(publicKeys);
  const anchors = readAnchorFiles(certificates, anchorsOption);
  if (keys.size + anchors.certificates.length === 0) {
    throw invalidArgument(
      `Nobody is trusted. Give publicKeys or ${anchorsOption} at least one item.`,
    );
  }
  const tsaAnchors =
    timestampTrust === undefined ? undefined : readAnchorFiles(timestampTrust, 'timestampTrust');
  if (tsaAnchors?.certificates.length === 0) {
    throw invalidArgument('timestampTrust must hold at least one trust anchor.');
  }
  const supplied = readCrlFiles(crls === undefined ? [] : crls);

  const trust: Trust = {
    keys,
    anchors: new CertificatePool(anchors.certificates),
    timestampAnchors: tsaAnchors && new CertificatePool(tsaAnchors.certificates),
    intermediates: [new CertificatePool(supplied.certificates)],
    crls: [...supplied.crls, ...anchors.crls, ...(tsaAnchors?.crls ?? [])].sort((a, b) =>
      compareBytes(a.der, b.der),
    ),
    crlPolicy: !flag('allowMissingCrls') && crls ? 'all' : 'below a supplied CRL',
    requiresTimestamp: !flag('allowUnstamped') && !!tsaAnchors,
    allowClassical: flag('allowClassical'),
    allowPrehash: flag('allowPrehash'),
  };
  if (crls) {
    checkHasAnchors(trust, 'crls');
  }
  if (trust.allowClassical && anchors.certificates.length === 0) {
    throw invalidArgument(`allowClassical needs ${anchorsOption}: a bare key has no chain.`);
  }
  return withChain(trust, options.chain);
}

function withChain(trust: Trust, chain: readonly Encoded[] | undefined): Trust {
  if (chain === undefined) {
    return trust;
  }
  checkHasAnchors(trust, 'chain');
  const { certificates, crls } = readChainFiles(chain);
  return {
    ...trust,
    intermediates: [...trust.intermediates, new CertificatePool(certificates)],
    crls: [...trust.crls, ...crls],
  };
}

function checkHasAnchors({ anchors, timestampAnchors }: Trust, option: string): void {
  if (anchors.all.length === 0 && !timestampAnchors) {
    throw invalidArgument(
      `${option} would not be used, as only bare keys are trusted. It needs a trusted certificate, ` +
        'or timestampTrust.',
    );
  }
}
