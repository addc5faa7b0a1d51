/** Revoking certificates, making the CRL, and taking in what was done elsewhere. */

import { identify } from 'picnic-pq/keys';
import type { KeyInfo } from 'picnic-pq/vault';
import {
  type Authority,
  crlToPem,
  type LedgerEntry,
  type RevocationReason,
  readCrl,
  readLedger,
} from 'picnic-pq/x509';
import type { SignerKey } from '../keys/dialogs.tsx';
import { unlocked } from '../keys/keyring.ts';
import { changeLedger, latestCrl } from '../keys/ledger.ts';
import { changePapers, needsHistory, papersOf } from '../keys/papers.ts';
import { labelOf } from '../keys/vault.ts';
import { Note } from '../page/area.tsx';
import { ask } from '../page/dialog.tsx';
import { ChoiceField, DaysField, daysOf, textOf } from '../page/fields.tsx';
import { download, readSmall } from '../page/files.ts';
import { titleOf } from '../page/labels.tsx';
import { plainName } from '../page/names.ts';
import { inWords, REVOCATION_REASONS, type Wording } from '../page/reasons.ts';
import { count, formatDate } from '../page/text.ts';
import { isCrlBehind } from './records.ts';

const CRL_DAYS = 30;
const OFFERED_REASONS = [
  'keyCompromise',
  'superseded',
  'affiliationChanged',
  'cessationOfOperation',
] as const;
const NOT_MERGED: Wording = {
  ERR_BAD_SIGNATURE: 'That CRL is from another authority, or is damaged.',
  ERR_INVALID_ARGUMENT: 'That certificate was issued by another authority.',
  ERR_INVALID_FORMAT:
    'That file is not a request (CSR), a revocation list (CRL), a ledger or a certificate, or it is damaged.',
};

export async function askToRevoke(key: KeyInfo, entry: LedgerEntry): Promise<Note | undefined> {
  const signer = await unlocked(key);
  const options = Object.fromEntries(
    OFFERED_REASONS.map((each) => [each, `${REVOCATION_REASONS[each]}`]),
  );
  return (
    signer &&
    ask({
      title: titleOf('Revoke', entry.subject ? plainName(entry.subject) : entry.serialNumber),
      explanation:
        'This cannot be undone. Signatures that were time-stamped earlier stay good, unless the key ' +
        'was stolen. A stolen key loses all its certificates.',
      fields: <ChoiceField label="Because" name="reason" options={options} />,
      action: 'Revoke it',
      isDestructive: true,
      submit(form) {
        const reason = textOf(form, 'reason') as RevocationReason;
        return publish(signer, (authority) => authority.revoke(entry.serialNumber, { reason }));
      },
    })
  );
}

export async function liftHold(key: KeyInfo, entry: LedgerEntry): Promise<Note | undefined> {
  const signer = await unlocked(key);
  return signer && publish(signer, (authority) => authority.release(entry.serialNumber));
}

export async function askToMakeCrl(key: KeyInfo): Promise<Note | undefined> {
  const signer = await unlocked(key);
  return (
    signer &&
    ask({
      title: 'Make a new revocation list (CRL)',
      explanation:
        'Those who have one need the next before it runs out. Until then, they may go on using ' +
        'it even if you revoke more.',
      fields: <DaysField initial={CRL_DAYS} />,
      action: 'Save CRL',
      submit: (form) => publish(signer, async () => {}, daysOf(form)),
    })
  );
}

/** Makes a change and the CRL that shows it. */
async function publish(
  signer: SignerKey,
  change: (authority: Authority) => Promise<unknown>,
  days?: number,
): Promise<Note> {
  let crl = '';
  await changeLedger(signer, async (authority, _, ledger) => {
    await change(authority);
    const isFirst = readLedger(ledger()).crlNumber === undefined;
    crl = crlToPem(await authority.crl({ days, isFirst }));
    return { list: crl };
  });
  const name = `${labelOf(signer)}.crl`;
  download(name, crl);
  const until = formatDate(readCrl(crl).nextUpdate as Date);
  return new Note(
    `Send ${name} to everyone who verifies. They add it under Trusted. It is current until ${until}.`,
  );
}

/** Takes in a CRL, a ledger or a certificate of this authority. */
export async function merge(key: KeyInfo, file: File): Promise<Note> {
  const contents = await readSmall(file, 'a CRL or a ledger');
  const kinds = identify(contents);
  const crl = kinds.includes('revocation list') ? crlToPem(contents) : undefined;
  const isHistory = crl !== undefined || !kinds.includes('certificate');
  const damaged = /\.ledger$/i.test(file.name) && {
    ERR_INVALID_FORMAT: 'That ledger is cut short, edited or damaged.',
  };
  let [outcome, isBehind] = ['', false];
  await changeLedger(key, async (authority, before) => {
    const { wasBehind, certificates, revocations } = await authority
      .merge(contents)
      .catch(inWords({ ...NOT_MERGED, ...damaged }));
    outcome = wasBehind
      ? `Added ${count(certificates, 'certificate')} and ${count(revocations, 'revocation')}.`
      : `${file.name} is no newer than what is here.`;
    const latest = latestCrl(before.list, crl);
    isBehind = isCrlBehind(await authority.list(), latest);
    // Every CRL is saved under one name, so an old one is easily taken for the latest.
    return { list: latest, ...(isHistory && wasBehind && { needsHistory: false }) };
  });
  const signer = isBehind && !needsHistory(papersOf(key)) ? await unlocked(key) : undefined;
  return new Note(signer ? `${outcome} ${(await publish(signer, async () => {})).text}` : outcome);
}

export function askIfNothingIsNewer(key: KeyInfo): Promise<void> {
  return ask({
    title: 'Is nothing newer?',
    explanation:
      'If this authority has revoked a certificate that is not listed here, its next CRL would ' +
      'show that certificate as good again.',
    action: 'Go on with this',
    isDestructive: true,
    submit: () => changePapers(key, () => ({ needsHistory: false })),
  });
}

export function saveLedger(key: KeyInfo): Note {
  const name = `${labelOf(key)}.ledger`;
  download(name, papersOf(key).ledger ?? '');
  return new Note(
    `${name} holds no secret. Another browser, or picnic-pq cert merge, can take it in.`,
  );
}
