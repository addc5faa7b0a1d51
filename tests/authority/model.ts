/** What a CA's operator expects of it, with no ledger, file or CRL number in sight. */

export type State = 'good' | 'held' | 'revoked' | 'compromised';

export interface Issued {
  readonly serial: string;
  readonly key: string;
  readonly state: State;
}

const ORDER: State[] = ['good', 'held', 'revoked', 'compromised'];

export const STATE_OF_REASON: Record<string, State> = {
  certificateHold: 'held',
  superseded: 'revoked',
  keyCompromise: 'compromised',
};

export function mayCertify(all: Issued[], key: string): boolean {
  return !all.some((each) => each.key === key && each.state === 'compromised');
}

export function revoked(all: Issued[], target: Issued, reason: string): Issued[] {
  const state = STATE_OF_REASON[reason];
  return all.map((each) => {
    const isHit =
      each.serial === target.serial || (state === 'compromised' && each.key === target.key);
    return isHit && ORDER.indexOf(state) > ORDER.indexOf(each.state) ? { ...each, state } : each;
  });
}

export function released(all: Issued[], target: Issued): Issued[] {
  return all.map((each) =>
    each.serial === target.serial && each.state === 'held' ? { ...each, state: 'good' } : each,
  );
}

/** What a CRL must say, by serial number. */
export function revocationsOf(all: Issued[]): Record<string, State> {
  const entries = all.filter(({ state }) => state !== 'good');
  return Object.fromEntries(entries.map(({ serial, state }) => [serial, state]));
}
