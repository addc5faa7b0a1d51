/** Whether each CA's name constraints hold below it (RFC 5280, sections 4.2.1.10 and 6.1.3). */

import type { PicnicError } from '../errors.ts';
import { describeGeneralName } from '../formats/names/alternative.ts';
import { EMAIL_ADDRESS } from '../formats/names/attribute-types.ts';
import { formatName } from '../formats/names/format.ts';
import type { GeneralName } from '../formats/names/general.ts';
import { isNameUnder } from '../formats/names/matching.ts';
import { isRefusal } from '../formats/refusals.ts';
import type { Certificate, ToBeSigned } from '../formats/x509/certificate.ts';
import type { NameConstraints } from '../formats/x509/name-constraints.ts';
import { isAuthority, isSelfIssued } from './certificate-roles.ts';
import { refusal } from './faults.ts';
import type { Path } from './path.ts';

/** Names times subtrees, for one CA and one certificate. */
const MAX_COMPARISONS = 2 ** 18;

const HOST = /^[\w-]+(\.[\w-]+)*$/;
const MAILBOX = /^([^@]+)@([^@]+)$/;
/** One without a host, or with an address for it, cannot be held to a constraint. */
const HOST_OF_URI =
  /^[a-z][\da-z+.-]*:\/\/(?:[^/?#@\\]*@)?([^/?#:]*[a-z][^/?#:.]*)(?::\d*)?(?:[/?#]|$)/i;

/** How a name lies to a subtree. It may lie `partly` within if it is a wildcard, or is malformed. */
type Position = 'within' | 'outside' | 'partly';

export function nameConstraintFaults({ certificates, target, anchor }: Path): PicnicError[] {
  return certificates.flatMap((ca, index) => {
    if (!ca.extensions.nameConstraints) {
      return [];
    }
    if (!isAuthority(ca, ca === anchor)) {
      return [refusal('ERR_NAME_CONSTRAINT', ca, 'has name constraints, but is not a CA')];
    }
    // Section 6.1.3 (b): a CA that only changes its key is exempt.
    const bound = certificates
      .slice(0, index)
      .filter((each) => each === target || !isSelfIssued(each));
    return bound.flatMap((certificate) => breachesOf(ca, certificate));
  });
}

export function breachesOf(ca: Certificate, certificate: ToBeSigned): PicnicError[] {
  const constraints = ca.extensions.nameConstraints;
  const fault = constraints && firstBreach(constraints, certificate);
  if (!fault) {
    return [];
  }
  const whose = `the name constraints of "${formatName(ca.subject)}"`;
  return [refusal('ERR_NAME_CONSTRAINT', certificate, `breaks ${whose}: ${fault}`)];
}

function firstBreach(constraints: NameConstraints, certificate: ToBeSigned): string | undefined {
  const altNames = certificate.extensions.altNames() ?? [];
  if (isRefusal(altNames)) {
    return 'its alternative names are malformed';
  }
  const names = [...namesInSubject(certificate), ...altNames];
  if (
    names.length * (constraints.permitted.length + constraints.excluded.length) >
    MAX_COMPARISONS
  ) {
    return 'it has too many names to compare with them';
  }
  const name = names.find((each) => !isAllowed(each, constraints));
  return name && `${describeGeneralName(name)} is not allowed`;
}

function namesInSubject({ subject }: ToBeSigned): GeneralName[] {
  const addresses = subject.parts.flat().filter(({ type }) => type === EMAIL_ADDRESS);
  return [
    ...(subject.parts.length > 0 ? [{ form: 'directoryName', name: subject } as const] : []),
    ...addresses.map(({ text = '' }) => ({ form: 'email', text }) as const),
  ];
}

/** A form of name that no subtree mentions is free. */
function isAllowed(name: GeneralName, { permitted, excluded }: NameConstraints): boolean {
  const positionsIn = (subtrees: GeneralName[]) =>
    subtrees.filter(({ form }) => form === name.form).map((base) => positionOf(name, base));
  const amongPermitted = positionsIn(permitted);
  return (
    (amongPermitted.length === 0 || amongPermitted.includes('within')) &&
    positionsIn(excluded).every((position) => position === 'outside')
  );
}

/** The two are of one form. */
function positionOf(name: GeneralName, base: GeneralName): Position {
  if ('name' in name && 'name' in base) {
    return withinIf(isNameUnder(name.name, base.name));
  }
  if ('text' in name && 'text' in base) {
    return { dns: dnsPosition, email: emailPosition, uri: uriPosition }[name.form](
      name.text,
      base.text,
    );
  }
  if (name.form === 'ip' && base.form === 'ip') {
    return withinIf(isAddressIn(name.bytes, base.bytes));
  }
  // The RFC gives the other forms no meaning, and so has their names refused.
  return 'partly';
}

/** `example.org` is that host and all under it. Many CAs write `.example.org` for the latter alone. */
function dnsPosition(name: string, base: string): Position {
  const isWildcard = name.startsWith('*.');
  const host = isWildcard ? `any${name.slice(1)}` : name;
  const asDomain = hostPosition(host, base === '' || base.startsWith('.') ? base : `.${base}`);
  if (asDomain !== 'outside') {
    return asDomain;
  }
  if (!isWildcard) {
    return hostPosition(name, base);
  }
  // The wildcard may stand for the base's first label.
  const overlaps = hostPosition(name.slice(2), base.replace(/^[^.]+\./, '')) === 'within';
  return overlaps ? 'partly' : 'outside';
}

/** A base is one mailbox, or else those of a host or of a domain. */
function emailPosition(name: string, base: string): Position {
  const [, user, host = ''] = MAILBOX.exec(name) ?? [];
  const [, baseUser = user, baseHost = base] = MAILBOX.exec(base) ?? [];
  const position = hostPosition(host, baseHost);
  return position === 'within' ? withinIf(user === baseUser) : position;
}

function uriPosition(name: string, base: string): Position {
  return hostPosition(HOST_OF_URI.exec(name)?.[1] ?? '', base);
}

/** `example.org` is that host alone, `.example.org` all under it, and an empty base every host. */
function hostPosition(host: string, base: string): Position {
  if (!HOST.test(host) || (base !== '' && !HOST.test(base.replace(/^\./, '')))) {
    return 'partly';
  }
  const [name, ending] = [host.toLowerCase(), base.toLowerCase()];
  return withinIf(
    ending === '' || ending.startsWith('.') ? name.endsWith(ending) : name === ending,
  );
}

function isAddressIn(address: Uint8Array, range: Uint8Array): boolean {
  const mask = range.subarray(address.length);
  return (
    mask.length === address.length &&
    address.every((byte, at) => ((byte ^ (range[at] as number)) & (mask[at] as number)) === 0)
  );
}

function withinIf(isWithin: boolean): Position {
  return isWithin ? 'within' : 'outside';
}
