/** The verdict, as a pure function of the inputs and of what was found for them. */

import type { Findings, Refused } from './check.ts';
import { describeSigner, type SignerVerdict } from './describe.ts';
import { anchorsInUse, type Inputs } from './inputs.ts';

export interface Verdict {
  /** Only `valid` is green, and only `invalid` is red. */
  readonly state: 'waiting' | 'checking' | 'valid' | 'invalid' | 'partly valid' | 'unchecked';
  readonly title: string;
  readonly summary: string;
  readonly signers: SignerVerdict[];
}

export function verdictOf(inputs: Inputs, findings: Findings | undefined): Verdict {
  const obstacle = obstacleIn(inputs);
  if (obstacle) {
    return obstacle;
  }
  if (findings?.inputs !== inputs) {
    return { state: 'checking', title: 'Checking…', summary: '', signers: [] };
  }
  const { document, signature } = inputs as Inputs & Record<'document' | 'signature', File>;
  if ('reason' in findings) {
    return notChecked(`${whyUnreadable(signature, findings)} Do not rely on “${document.name}”.`);
  }
  const signers = findings.results.map((each) => describeSigner(each, findings.claims, inputs));
  return { ...conclusionFrom(signers, `“${document.name}”`), signers };
}

/** What keeps the inputs from being checked at all. */
export function obstacleIn(inputs: Inputs): Verdict | undefined {
  const { document, signature, key, extras, offers, notices } = inputs;
  // What was not used may be what the user wants checked, and a verdict would seem to be on it.
  if (offers.length > 0) {
    const inUse = key ? `“${key.name}” is` : 'Your trusted list is';
    const start = anchorsInUse(inputs).length > 0 ? `${inUse} still in use. ` : '';
    return waiting(`${start}Say whether to use “${offers[0].name}”.`);
  }
  const useless = [key, ...extras].find((file) => file?.problem);
  if (useless) {
    return notChecked(`“${useless.name}” is of no use. ${useless.problem}`);
  }
  if (inputs.isStorageDown && !key) {
    return notChecked('Your trusted list cannot be read. Try again, or choose a key or root.');
  }
  const missing = [
    ...(document ? [] : ['the document']),
    ...(signature ? [] : ['its signature']),
    ...(anchorsInUse(inputs).length > 0 ? [] : ['a public key or root certificate']),
  ];
  if (missing.length > 0) {
    return waiting(`Add ${new Intl.ListFormat('en').format(missing)}.`);
  }
  return notices.length > 0 ? notChecked('Something that you added was not used.') : undefined;
}

function conclusionFrom(signers: SignerVerdict[], document: string): Omit<Verdict, 'signers'> {
  const standings = signers.map(({ standing }) => standing);
  const valid = standings.filter((standing) => standing === 'valid').length;
  if (valid === signers.length) {
    const title = valid === 1 ? 'Valid signature' : `${valid} valid signatures`;
    return { state: 'valid', title, summary: `${document} has not changed since it was signed.` };
  }
  if (valid > 0) {
    const title = `${valid} of ${signers.length} signatures valid`;
    const summary = `Rely on ${document} only as signed by those who are named as valid.`;
    return { state: 'partly valid', title, summary };
  }
  const summary = `Do not rely on ${document}.`;
  if (standings.includes('invalid')) {
    return { state: 'invalid', title: 'Not valid', summary };
  }
  const title = standings.includes('unchecked') ? 'Not checked' : 'Unknown signer';
  return { state: 'unchecked', title, summary };
}

function whyUnreadable(signature: File, { code, reason }: Refused): string {
  if (signature.size === 0) {
    return 'The signature file is empty. Ask for it again.';
  }
  if (code === 'ERR_INVALID_FORMAT' && /\.sig$/i.test(signature.name)) {
    return (
      'This page reads only .p7s signatures. If the .sig file is a raw Picnic signature, check it ' +
      'with the command: picnic-pq verify --raw.'
    );
  }
  return code === 'ERR_UNSUPPORTED_ALGORITHM'
    ? `This page checks only Picnic signatures. ${reason}`
    : reason;
}

function waiting(summary: string): Verdict {
  return { state: 'waiting', title: 'No verdict yet', summary, signers: [] };
}

function notChecked(summary: string): Verdict {
  return { state: 'unchecked', title: 'Not checked', summary, signers: [] };
}
