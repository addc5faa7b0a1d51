/** Text that someone else may have chosen, and fingerprints. */

import type { ComponentChildren, JSX } from 'preact';
import { escapeControls } from './text.ts';

export function Name({ text }: { text: string }): JSX.Element {
  return <bdi class="name">{escapeControls(text)}</bdi>;
}

/** A dialog's title: what is to be done, and to whom or what. */
export function titleOf(verb: string, name: string): JSX.Element {
  return (
    <>
      {verb} <Name text={name} />
    </>
  );
}

/** Only the style sheet parts the groups, so a copy is one line, as the command prints it. */
export function Fingerprint({ hex }: { hex: string }): JSX.Element {
  return (
    <code class="fingerprint">
      {hex.match(/.{8}/g)?.map((group, at) => (
        <span key={at}>{group}</span>
      ))}
    </code>
  );
}

/** An entry of a `dl`. */
export function Fact(props: { term: string; children: ComponentChildren }): JSX.Element {
  return (
    <div>
      <dt>{props.term}</dt>
      <dd>{props.children}</dd>
    </div>
  );
}
