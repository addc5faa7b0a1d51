/** Revoking certificates, and publishing the list. */

import { type CertificateInfo, crlToPem, type RevocationReason } from 'picnic-pq/x509';
import type { SignerKey } from '../keys/dialogs.tsx';
import { labelOf } from '../keys/vault.ts';
import { ask } from '../page/dialog.tsx';
import { DaysField, daysOf, Field, textOf } from '../page/fields.tsx';
import { download, readSmall } from '../page/files.ts';
import { titleOf } from '../page/labels.tsx';
import { plainName } from '../page/names.ts';
import { renewList } from './lists.ts';

const LIST_DAYS = 30;

const REASONS: Partial<Record<RevocationReason, string>> = {
  keyCompromise: 'The key was stolen, or may have been',
  superseded: 'It was replaced',
  affiliationChanged: 'Its holder left, or changed name',
  cessationOfOperation: 'It is no longer needed',
};

export function askToRevoke(signer: SignerKey, { der, subject }: CertificateInfo): Promise<void> {
  return ask({
    title: titleOf('Revoke', plainName(subject)),
    explanation:
      'This cannot be undone. Signatures that were time-stamped earlier stay good, unless the ' +
      'key was stolen. Others learn of it only when you send them the new list.',
    fields: (
      <Field label="Reason">
        <select name="reason" required>
          <option value="">Choose one</option>
          {Object.entries(REASONS).map(([reason, words]) => (
            <option key={reason} value={reason}>
              {words}
            </option>
          ))}
        </select>
      </Field>
    ),
    action: 'Revoke and save list',
    isDestructive: true,
    async submit(form) {
      const reason = textOf(form, 'reason') as RevocationReason;
      saveList(signer, await renewList(signer, { revoked: [{ certificate: der, reason }] }));
    },
  });
}

export function askToSaveList(signer: SignerKey): Promise<void> {
  return ask({
    title: 'Save the revocation list',
    explanation:
      'Send it to all who trust this authority, and a new one before it runs out. Until then, ' +
      'they may go on using it even if you revoke more.',
    fields: <DaysField initial={LIST_DAYS} />,
    action: 'Download list',
    submit: async (form) => saveList(signer, await renewList(signer, { days: daysOf(form) })),
  });
}

export async function mergeList(signer: SignerKey, file: File): Promise<void> {
  await renewList(signer, { mergeWith: crlToPem(await readSmall(file, 'a revocation list')) });
}

function saveList(signer: SignerKey, list: string): void {
  download(`${labelOf(signer)}.crl`, list);
}
