/** The extensions of a certificate (RFC 5280, section 4.2). */

import type { PicnicError } from '../../errors.ts';
import { once } from '../../runtime/once.ts';
import type { Value } from '../der/reader.ts';
import { primitive, SEQUENCE } from '../der/tags.ts';
import { readCount, readFlags, readOctets, readOid, takeFlag } from '../der/values.ts';
import { anyOid, bits, count, flag, octets, type Pieces, sequence } from '../der/writer.ts';
import { type GeneralName, readGeneralNames } from '../names/general.ts';
import type { Name } from '../names/name.ts';
import { attempt, isRefusal, unlessRefused } from '../refusals.ts';
import { type DistributionPoint, readDistributionPoints } from './distribution-points.ts';
import {
  AUTHORITY_KEY_IDENTIFIER,
  ExtensionList,
  writeExtension,
  writeIssuerKeyIdentifier,
} from './extension-list.ts';
import { type NameConstraints, readNameConstraints } from './name-constraints.ts';

const IDS = {
  subjectKeyIdentifier: '2.5.29.14',
  keyUsage: '2.5.29.15',
  subjectAltName: '2.5.29.17',
  basicConstraints: '2.5.29.19',
  nameConstraints: '2.5.29.30',
  cRLDistributionPoints: '2.5.29.31',
  certificatePolicies: '2.5.29.32',
  authorityKeyIdentifier: AUTHORITY_KEY_IDENTIFIER,
  policyConstraints: '2.5.29.36',
  extendedKeyUsage: '2.5.29.37',
  inhibitAnyPolicy: '2.5.29.54',
};
const SUPPORTED = Object.values(IDS);
/** Passing over these would widen a CA's powers, even where they are not critical. */
const BINDING = [IDS.nameConstraints, IDS.policyConstraints, IDS.inhibitAnyPolicy];
const POLICY_MAPPINGS = '2.5.29.33';

const REQUIRE_EXPLICIT_POLICY = primitive(0);
const INHIBIT_POLICY_MAPPING = primitive(1);

export const TIME_STAMPING = '1.3.6.1.5.5.7.3.8';

/** In the order of their bits (section 4.2.1.3). */
const KEY_USAGES = [
  'digitalSignature',
  'nonRepudiation',
  'keyEncipherment',
  'dataEncipherment',
  'keyAgreement',
  'keyCertSign',
  'cRLSign',
  'encipherOnly',
  'decipherOnly',
] as const;

export type KeyUsageName = (typeof KEY_USAGES)[number];

interface Constraints {
  readonly ca: boolean;
  readonly pathLength: number | undefined;
}

/**
 * What the extensions say. A field is undefined where its extension is absent. Those that few
 * verdicts need are read at their first use.
 */
export interface Extensions extends Constraints {
  readonly keyUsages: KeyUsageName[] | undefined;
  readonly extendedKeyUsages: string[] | undefined;
  readonly areExtendedKeyUsagesCritical: boolean;
  readonly keyIdentifier: Uint8Array | undefined;
  readonly issuerKeyIdentifier: Uint8Array | undefined;
  readonly nameConstraints: NameConstraints | undefined;
  readonly requireExplicitPolicy: number | undefined;
  readonly inhibitAnyPolicy: number | undefined;
  readonly hasPolicyMappings: boolean;
  /** The error, if they are malformed. That matters only under name constraints. */
  altNames(): GeneralName[] | PicnicError | undefined;
  policies(): string[] | undefined;
  distributionPoints(): DistributionPoint[] | undefined;
  /** Each extension as it arrived, by its OID. */
  encodings(): Map<string, Pieces>;
  /** The OID of an extension that must be obeyed, and that we do not know or cannot read. */
  readonly unsupportedExtension: string | undefined;
}

export function readExtensions(list: Value | undefined, issuer: Name): Extensions {
  const extensions = new ExtensionList(list);
  const altNames = once(() =>
    attempt(() => extensions.decoded(IDS.subjectAltName, readGeneralNames)),
  );
  if (extensions.isCritical(IDS.subjectAltName) && isRefusal(altNames())) {
    throw altNames();
  }

  // A malformed one of these refuses its certificate's paths, and not the bundle that holds it.
  let malformed: string | undefined;
  const lenient = <Result>(id: string, decode: (value: Value) => Result) => {
    const outcome = once(() => attempt(() => extensions.decoded(id, decode)));
    if ((BINDING.includes(id) || extensions.isCritical(id)) && isRefusal(outcome())) {
      malformed ??= id;
    }
    return () => unlessRefused(outcome());
  };

  const constraints = extensions.decoded(IDS.basicConstraints, readConstraints);
  return {
    ca: constraints?.ca ?? false,
    pathLength: constraints?.pathLength,
    keyUsages: extensions.decoded(IDS.keyUsage, (value) => readFlags(value, KEY_USAGES)),
    extendedKeyUsages: extensions.decoded(IDS.extendedKeyUsage, readPurposes),
    areExtendedKeyUsagesCritical: extensions.isCritical(IDS.extendedKeyUsage),
    keyIdentifier: extensions.decoded(IDS.subjectKeyIdentifier, readOctets),
    issuerKeyIdentifier: extensions.issuerKeyIdentifier(),
    nameConstraints: lenient(IDS.nameConstraints, readNameConstraints)(),
    requireExplicitPolicy: lenient(IDS.policyConstraints, readRequireExplicitPolicy)(),
    inhibitAnyPolicy: lenient(IDS.inhibitAnyPolicy, readCount)(),
    hasPolicyMappings: extensions.has(POLICY_MAPPINGS),
    altNames,
    policies: lenient(IDS.certificatePolicies, readPolicies),
    distributionPoints: lenient(IDS.cRLDistributionPoints, (value) =>
      readDistributionPoints(value, issuer),
    ),
    encodings: () => extensions.encodings(),
    unsupportedExtension: extensions.firstUnsupported(SUPPORTED) ?? malformed,
  };
}

/** Section 4.2.1.9. */
function readConstraints(value: Value): Constraints {
  return value.fields(SEQUENCE, (fields) => {
    const ca = takeFlag(fields);
    const pathLength = fields.optional();
    return { ca, pathLength: pathLength && readCount(pathLength) };
  });
}

/** Section 4.2.1.12. */
function readPurposes(value: Value): string[] {
  return value.someItems(SEQUENCE).map((purpose) => readOid(purpose));
}

/** What a new certificate grants. The last three are already in DER, and an empty one is left out. */
export interface Powers {
  readonly constraints?: Constraints;
  readonly keyUsages?: readonly KeyUsageName[];
  readonly extendedKeyUsages?: readonly string[];
  readonly altNames?: Pieces;
  readonly distributionPoints?: Pieces;
  readonly nameConstraints?: Pieces;
}

export interface NewExtensions extends Powers {
  readonly keyIdentifier: Uint8Array;
  readonly issuerKeyIdentifier: Uint8Array;
  /** Those of the certificate that is renewed. Each stays unless another of its kind is given. */
  readonly inherited?: Extensions['encodings'] | undefined;
}

export function writeExtensions(given: NewExtensions): Pieces {
  const { constraints, keyUsages, extendedKeyUsages } = given;
  const extensions = given.inherited?.() ?? new Map<string, Pieces>();
  const write = (id: string, value: Pieces | undefined, isCritical = false) => {
    if (value) {
      extensions.set(id, value.length > 0 ? writeExtension(id, value, { isCritical }) : []);
    }
  };
  write(IDS.basicConstraints, constraints && writeConstraints(constraints), true);
  write(IDS.keyUsage, keyUsages && writeKeyUsages(keyUsages), true);
  write(IDS.subjectKeyIdentifier, octets(given.keyIdentifier));
  extensions.set(IDS.authorityKeyIdentifier, writeIssuerKeyIdentifier(given.issuerKeyIdentifier));
  // RFC 3161, section 2.3: in a TSA's certificate, this extension is critical.
  write(
    IDS.extendedKeyUsage,
    extendedKeyUsages && sequence(...extendedKeyUsages.map(anyOid)),
    extendedKeyUsages?.join() === TIME_STAMPING,
  );
  write(IDS.subjectAltName, given.altNames);
  write(IDS.cRLDistributionPoints, given.distributionPoints);
  write(IDS.nameConstraints, given.nameConstraints, true);
  return sequence(...extensions.values());
}

function writeConstraints({ ca, pathLength }: Constraints): Pieces {
  return sequence(
    ca ? flag(true) : undefined,
    pathLength === undefined ? undefined : count(pathLength),
  );
}

/** For usages in the first byte, as all are that a signing key has. DER drops trailing zeros. */
function writeKeyUsages(usages: readonly KeyUsageName[]): Pieces {
  const positions = usages.map((usage) => KEY_USAGES.indexOf(usage));
  const byte = positions.reduce((sum, position) => sum | (0x80 >> position), 0);
  return bits(Uint8Array.of(byte), 7 - Math.max(...positions));
}

/** Section 4.2.1.4. Gives their OIDs: a qualifier is a notice or a link, and binds nobody. */
function readPolicies(value: Value): string[] {
  return value.someItems(SEQUENCE).map((policy) => readOid(policy.open(SEQUENCE).take()));
}

/**
 * Section 4.2.1.11: how many more certificates may follow before the path needs a policy, if it
 * ever does.
 */
function readRequireExplicitPolicy(policyConstraints: Value): number | undefined {
  return policyConstraints.fields(SEQUENCE, (fields) => {
    const skipped = fields.optional(REQUIRE_EXPLICIT_POLICY);
    // No mapping is ever followed, so there is nothing to inhibit.
    fields.optional(INHIBIT_POLICY_MAPPING);
    return skipped && readCount(skipped, REQUIRE_EXPLICIT_POLICY);
  });
}
