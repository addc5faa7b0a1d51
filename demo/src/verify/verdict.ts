/** What the verdict's card says. */

import { fingerprint, parameterSetOf } from 'picnic-pq';
import type { VerifiedDocument } from 'picnic-pq/document';
import type { CertificateInfo } from 'picnic-pq/x509';
import { byId, type Child, element } from '../page/dom.ts';
import { fingerprintOf, formatTime, nameOf } from '../page/text.ts';
import type { Files, Verdict } from './check.ts';
import type { Role } from './roles.ts';

const TITLES = {
  waiting: 'No verdict yet',
  checking: 'Checking…',
  valid: 'Valid signature',
  invalid: 'Not valid',
  unchecked: 'Not checked',
};

const WANTED: Record<Role, string> = {
  document: 'the document',
  signature: 'its signature',
  key: 'a public key or root certificate',
};

export function showWaiting(missing: Role[]): void {
  const list = new Intl.ListFormat('en').format(missing.map((role) => WANTED[role]));
  show('waiting', element('p', {}, `Add ${list}.`));
}

export function showChecking(): HTMLProgressElement {
  const progress = element('progress', { ariaLabel: 'Reading the document' });
  show('checking', progress);
  return progress;
}

export function showWithdrawn(): void {
  const text = 'Something that you just added was not used. Add or choose a file to check again.';
  show('unchecked', element('p', {}, text));
}

export function showVerdict(verdict: Verdict, files: Files): void {
  if (verdict.kind === 'valid') {
    show('valid', ...describeSigner(verdict.signer, verdict.root, files));
    return;
  }
  show(
    verdict.kind,
    element('p', {}, verdict.reason),
    element('p', { className: 'hint' }, 'Do not rely on ', nameOf(files.document.name), '.'),
  );
}

function describeSigner(
  signer: VerifiedDocument,
  root: CertificateInfo | undefined,
  files: Files,
): Child[] {
  const { subject, publicKey, claimedSigningTime } = signer;
  const identity =
    subject === undefined
      ? fact('Signer', 'The holder of the key in ', nameOf(files.key.name))
      : fact('Signer', nameOf(subject));
  const caveat =
    subject === undefined
      ? 'Compare the fingerprint with one that the signer gave you by another route.'
      : 'Revocation is not checked.';
  return [
    element('p', {}, nameOf(files.document.name), ' has not changed since it was signed.'),
    element(
      'dl',
      {},
      ...identity,
      ...fact('Fingerprint', fingerprintOf(fingerprint(publicKey))),
      ...(root ? describeRoot(root, files.key) : []),
      ...fact('Parameter set', parameterSetOf(publicKey).name),
      ...fact('Claimed time', claimedSigningTime ? formatTime(claimedSigningTime) : 'None given'),
    ),
    element('p', { className: 'hint' }, `The time is only the signer's word. ${caveat}`),
  ];
}

/** Anyone can copy a root's file name and subject, but not its fingerprint. */
function describeRoot({ subject, publicKey }: CertificateInfo, file: File): HTMLElement[] {
  return [
    ...fact('Vouched for by', nameOf(subject), ' in ', nameOf(file.name)),
    ...fact("Root's fingerprint", fingerprintOf(fingerprint(publicKey as Uint8Array))),
  ];
}

function fact(term: string, ...description: Child[]): HTMLElement[] {
  return [element('dt', {}, term), element('dd', {}, ...description)];
}

function show(state: keyof typeof TITLES, ...body: Child[]): void {
  const card = byId('verdict');
  card.dataset.state = state;
  card.replaceChildren(element('h2', {}, TITLES[state]), ...body);
  if (state !== 'waiting' && state !== 'checking') {
    // On a phone, the slots push the card off the screen. Of a tall one, the title matters most.
    card.scrollIntoView({ block: card.offsetHeight > innerHeight ? 'start' : 'nearest' });
  }
}
