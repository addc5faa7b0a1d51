/**
 * Certificate policies (RFC 5280, sections 6.1.3 to 6.1.5). The verifier asks for none, so they
 * matter only where a CA requires one. Without mappings, the RFC's tree of policies is a set.
 */

import type { PicnicError } from '../errors.ts';
import type { Certificate } from '../formats/x509/certificate.ts';
import { isSelfIssued } from './certificate-roles.ts';
import { refusal } from './faults.ts';
import type { Path } from './path.ts';

const ANY_POLICY = '2.5.29.32.0';

export function policyFaults(path: Path): PicnicError[] {
  const demanding = path.certificates.find((_, index) => requiresPolicy(path, index));
  if (!demanding) {
    return [];
  }
  const mapping = path.certificates.find(({ extensions }) => extensions.hasPolicyMappings);
  if (mapping) {
    const fault = 'maps policies, which is not supported, on a path that requires one';
    return [refusal('ERR_CERTIFICATE_POLICY', mapping, fault)];
  }
  const fault = 'requires a policy that the whole path shares, and there is none';
  return validPolicies(path).size > 0 ? [] : [refusal('ERR_CERTIFICATE_POLICY', demanding, fault)];
}

/** Whether this certificate brings explicit_policy to zero by the end of the path. */
function requiresPolicy(path: Path, index: number): boolean {
  const { requireExplicitPolicy } = (path.certificates[index] as Certificate).extensions;
  return (
    requireExplicitPolicy !== undefined && requireExplicitPolicy <= countBetween(path, 0, index)
  );
}

function validPolicies(path: Path): Set<string> {
  let valid = new Set([ANY_POLICY]);
  for (let index = path.certificates.length - 2; index >= 0; index--) {
    const asserted = (path.certificates[index] as Certificate).extensions.policies() ?? [];
    const keepsAll = asserted.includes(ANY_POLICY) && !isAnyPolicyInhibited(path, index);
    const named = asserted.filter(
      (policy) => policy !== ANY_POLICY && (valid.has(policy) || valid.has(ANY_POLICY)),
    );
    valid = new Set([...named, ...(keepsAll ? valid : [])]);
  }
  return valid;
}

/** Section 6.1.3 (d)(2). */
function isAnyPolicyInhibited(path: Path, index: number): boolean {
  const isExempt = countBetween(path, index, index + 1) === 0;
  return (
    !isExempt &&
    path.certificates.some(
      ({ extensions: { inhibitAnyPolicy } }, above) =>
        inhibitAnyPolicy !== undefined && inhibitAnyPolicy < countBetween(path, index, above),
    )
  );
}

/** The certificates from `start` up to before `end`, but for CAs that only change their key. */
function countBetween({ certificates, target }: Path, start: number, end: number): number {
  return certificates.slice(start, end).filter((each) => each === target || !isSelfIssued(each))
    .length;
}
