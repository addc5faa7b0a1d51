/** Shows a verdict. */

import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Fact, Fingerprint, Name } from '../page/labels.tsx';
import { escapeControls, shortFingerprint } from '../page/text.ts';
import type { Detail, SignerVerdict, Standing } from './describe.ts';
import { progress, verdict } from './state.ts';

const STANDINGS: Record<Standing, string> = {
  valid: 'Valid',
  invalid: 'Not valid',
  unchecked: 'Not checked',
  unknown: 'Unknown signer',
};

export function VerdictCard(): JSX.Element {
  const { state, title, summary, signers } = verdict.value;
  const card = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (card.current && state !== 'waiting' && state !== 'checking') {
      // On a phone, the slots push the card off the screen. Of a tall one, the title matters most.
      const block = card.current.offsetHeight > innerHeight ? 'start' : 'nearest';
      card.current.scrollIntoView({ block });
    }
  }, [state]);

  return (
    <div id="verdict" class="card verdict" role="status" data-state={state} ref={card}>
      <h2>{title}</h2>
      {state === 'checking' && (
        <progress max={100} value={progress} aria-label="Reading the document" />
      )}
      {summary && <p>{escapeControls(summary)}</p>}
      {signers.map((signer, at) => (
        <Signer key={at} signer={signer} isAlone={signers.length === 1} />
      ))}
    </div>
  );
}

function Signer({ signer, isAlone }: { signer: SignerVerdict; isAlone: boolean }): JSX.Element {
  const { standing, signedBy, reason, details } = signer;
  return (
    <section class="part signer" data-standing={standing}>
      {!isAlone && <span class="badge">{STANDINGS[standing]}</span>}
      {signedBy && (
        <h3>
          Signed by <Name text={signedBy.name} /> (key {shortFingerprint(signedBy.fingerprint)})
        </h3>
      )}
      {reason && <p>{escapeControls(reason)}</p>}
      {details.length > 0 && <dl>{details.map(describe)}</dl>}
    </section>
  );
}

function describe({ term, name, text, fingerprint, isWarning }: Detail): JSX.Element {
  return (
    <Fact key={term} term={term}>
      {name && <Name text={name} />}
      {text && <p class={isWarning && 'warning'}>{escapeControls(text)}</p>}
      {fingerprint && <Fingerprint hex={fingerprint} />}
    </Fact>
  );
}
