/** The files of certificates and CRLs that a verifier is given. No block of either kind is lost. */

import { checkList } from '../arguments/checks.ts';
import { PicnicError } from '../errors.ts';
import type { Value } from '../formats/der/reader.ts';
import type { Encoded } from '../formats/files/read-items.ts';
import { P7B_CURE, readBundle } from '../formats/files/select-items.ts';
import { beyondLimit } from '../formats/limits.ts';
import { formatName } from '../formats/names/format.ts';
import { canonicalName } from '../formats/names/matching.ts';
import { attempt, invalidFormat, isRefusal, successes } from '../formats/refusals.ts';
import { type Certificate, readCertificate } from '../formats/x509/certificate.ts';
import { decodeCrl } from '../formats/x509/crl.ts';
import { isAuthority, isSelfIssued, seemsIssuedBy } from './certificate-roles.ts';
import type { HeldCrl } from './path.ts';
import { CertificatePool, distinctInOrder } from './pools.ts';

/** Each costs a signature check. */
export const MAX_EMBEDDED_CRLS = 64;

/** The error for a file of certificates or CRLs that cannot be used. */
export interface TrustFileError extends PicnicError {
  /** The option that the file was given in, such as `crls`. */
  readonly option: string;
  /** The file's index in that option's array. */
  readonly index: number;
  /** The same error, with a message that does not say which file. */
  readonly cause: PicnicError;
}

export interface Contents {
  readonly certificates: Certificate[];
  readonly crls: HeldCrl[];
}

/** For an option whose certificates become trust anchors. */
export function readAnchorFiles(files: readonly Encoded[], option: string): Contents {
  return readEach(files, option, (file) => {
    const contents = readFile(file, 'bundled');
    refuseChain(contents.certificates);
    return contents;
  });
}

export function readChainFiles(files: readonly Encoded[]): Contents {
  return readEach(files, 'chain', (file) => readFile(file, 'bundled'));
}

export function readCrlFiles(files: readonly Encoded[]): Contents {
  return readEach(files, 'crls', (file) => readFile(file, 'supplied'));
}

function readFile(file: Encoded, origin: 'supplied' | 'bundled'): Contents {
  const bundle = readBundle(file, 'It', origin === 'supplied' ? 'revocation list' : 'certificate');
  if (origin === 'supplied' && bundle.valuesOf('signature').length > 0) {
    throw invalidFormat(`It also holds a PKCS #7 block, whose CRLs would be lost. ${P7B_CURE}`);
  }
  return {
    certificates: bundle.valuesOf('certificate').map(readCertificate),
    crls: bundle.valuesOf('revocation list').map((value) => ({ ...decodeCrl(value), origin })),
  };
}

/** A stranger's. Those that are damaged are ignored, as they could as well have been left out. */
export function readEmbeddedCrls(values: Value[]): HeldCrl[] {
  if (values.length > MAX_EMBEDDED_CRLS) {
    throw beyondLimit(`${MAX_EMBEDDED_CRLS} embedded CRLs`);
  }
  const crls = successes(values.map((value) => attempt(() => decodeCrl(value.as('DER', 'a CRL')))));
  return distinctInOrder(crls).map((crl) => ({ ...crl, origin: 'embedded' }));
}

/** The certificate that a file is about: the one above which all its others stand, in any order. */
export function targetOf(file: CertificatePool, others: readonly CertificatePool[]): Certificate {
  const pools = [file, ...others];
  const aboveAny = issuerNamesAbove(file.all, pools);
  const lowest = file.all.filter(({ subject }) => !aboveAny.has(canonicalName(subject)));
  const [target] = file.all.length === 1 ? file.all : lowest;
  const aboveTarget = issuerNamesAbove(target ? [target] : [], pools);
  const strays = file.all.filter(
    (each) => each !== target && !aboveTarget.has(canonicalName(each.subject)),
  );
  if (!target || strays.length > 0) {
    throw invalidFormat(
      `The file holds ${file.all.length} certificates that are not one chain, so it is unclear ` +
        'which is meant. Give that one by itself.',
    );
  }
  return target;
}

function issuerNamesAbove(
  start: readonly Certificate[],
  pools: readonly CertificatePool[],
): Set<string> {
  const names = new Set<string>();
  const reached = [...start];
  for (const certificate of reached) {
    const name = canonicalName(certificate.issuer);
    if (!isSelfIssued(certificate) && !names.has(name)) {
      names.add(name);
      reached.push(...pools.flatMap((pool) => pool.named(certificate.issuer)));
    }
  }
  return names;
}

/**
 * A chain as a trust anchor is ambiguous: it may mean its owner alone, or all whom the owner's CA
 * certifies.
 */
function refuseChain(certificates: Certificate[]): void {
  const pool = new CertificatePool(certificates);
  for (const leaf of pool.all.filter((each) => !isAuthority(each, true))) {
    const issuer = pool
      .named(leaf.issuer)
      .find((each) => isAuthority(each, true) && seemsIssuedBy(leaf, each));
    if (issuer) {
      const [owner, ca] = [leaf, issuer].map(({ subject }) => formatName(subject));
      throw invalidFormat(
        `It is the chain of "${owner}", so it is unclear whom to trust. Give only that ` +
          `certificate, or only that of "${ca}" to trust everyone whom this CA has certified.`,
      );
    }
  }
}

function readEach(
  files: readonly Encoded[],
  option: string,
  read: (file: Encoded) => Contents,
): Contents {
  const contents = checkList(files, option, 'PEM or DER').map((file, index) => {
    const outcome = attempt(() => read(file));
    if (isRefusal(outcome)) {
      const message = `${option}[${index}]: ${outcome.message}`;
      const error = new PicnicError(outcome.code, message, { cause: outcome });
      throw Object.assign(error, { option, index, cause: outcome }) satisfies TrustFileError;
    }
    return outcome;
  });
  return {
    certificates: contents.flatMap(({ certificates }) => certificates),
    crls: contents.flatMap(({ crls }) => crls),
  };
}
