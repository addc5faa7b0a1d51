import { readCrl } from 'picnic-pq/x509';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { Name } from '../page/labels.tsx';
import { plainName } from '../page/names.ts';
import { formatDate } from '../page/text.ts';

export function ListSummary({ pem }: { pem: string }): JSX.Element {
  const { issuer, revoked, nextUpdate } = useMemo(() => readCrl(pem), [pem]);
  return (
    <p class="hint">
      Revocation list of <Name text={plainName(issuer)} />: {revoked.length} revoked,{' '}
      {nextUpdate && nextUpdate > new Date() ? (
        `current until ${formatDate(nextUpdate)}`
      ) : (
        <strong class="warning">out of date</strong>
      )}
    </p>
  );
}
