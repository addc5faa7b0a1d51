/** Certification path validation (RFC 5280, section 6). */

import type { PicnicError } from '../errors.ts';
import { asRefusal } from '../formats/refusals.ts';
import type { Certificate } from '../formats/x509/certificate.ts';
import { byWorstFault } from './faults.ts';
import type { Path, PathInputs } from './path.ts';
import { PathBuilder } from './path-building.ts';
import { checkRevocation, goodFirst, type RevocationCheck } from './path-revocation.ts';
import { pathFaults } from './path-rules.ts';
import { SignatureChecks } from './signature-checks.ts';

/** The reason to trust a key, and all that is wrong with that reason. */
export interface Grounds extends RevocationCheck {
  /** Its signatures are genuine. There is none for a key that is trusted by itself. */
  readonly path?: Path | undefined;
}

export interface ValidatedPath extends Grounds {
  readonly path: Path;
}

export interface CallersRules {
  /** Rejects a target that did not sign what the caller holds. It sees only those with a path. */
  readonly checkTarget?: (target: Certificate, checks: SignatureChecks) => Promise<void>;
  /** They take part in the choice, so that no path hides a better one. */
  readonly moreFaults: (certificates: readonly Certificate[]) => PicnicError[];
}

/**
 * The best path of each target that has one of genuine signatures, the best first. It is valid only
 * if it has no faults. Rejects if no target has such a path.
 */
export async function validatePaths(
  targets: readonly Certificate[],
  inputs: PathInputs,
  { checkTarget, moreFaults }: CallersRules,
  checks = new SignatureChecks(inputs),
): Promise<[ValidatedPath, ...ValidatedPath[]]> {
  const builder = new PathBuilder(targets, inputs, checks);
  const bestPaths = new Map<Certificate, ValidatedPath>();
  let targetFailure: PicnicError | undefined;

  for (const path of builder.candidates) {
    const best = bestPaths.get(path.target);
    if ((best && isBeyondImprovement(best, inputs)) || !(await builder.isGenuine(path))) {
      continue;
    }
    const unfit = await checkTarget?.(path.target, checks).catch(asRefusal);
    if (unfit) {
      targetFailure ??= unfit;
      continue;
    }
    const { revocation, faults: revocationFaults } = await checkRevocation(path, inputs);
    const faults = [
      ...pathFaults(path, inputs.provenTime ?? inputs.at),
      ...moreFaults(path.certificates),
      ...revocationFaults,
    ];
    const validated = { path, revocation, faults };
    if (!best || bestFirst(validated, best) < 0) {
      bestPaths.set(path.target, validated);
    }
  }

  const [first, ...others] = [...bestPaths.values()].sort(bestFirst);
  if (!first) {
    throw targetFailure ?? builder.failure;
  }
  return [first, ...others];
}

/** The least wrong; then one without a classical link; then the one of which most is known. */
export function bestFirst(a: Grounds, b: Grounds): number {
  const prefer = (test: (grounds: Grounds) => boolean) => Number(test(b)) - Number(test(a));
  return (
    byWorstFault(a.faults, b.faults) ||
    prefer(({ path }) => !path?.isClassical) ||
    goodFirst(a, b) ||
    prefer(({ path }) => path !== undefined)
  );
}

function isBeyondImprovement({ faults, revocation }: Grounds, { crls }: PathInputs): boolean {
  return faults.length === 0 && (revocation.status === 'good' || crls.length === 0);
}
