/** The rows that show which file plays each role, and let the user overrule that. */

import type { ComponentChildren, JSX } from 'preact';
import { Button, FileButton } from '../page/controls.tsx';
import { Name } from '../page/labels.tsx';
import { count, formatSize } from '../page/text.ts';
import { AnchorSummary } from '../trust/summary.tsx';
import { anchorsInUse, type Extra, type Inputs, type KeyFile } from './inputs.ts';
import type { Role } from './roles.ts';
import { place } from './sort.ts';
import { change } from './state.ts';

const TITLES: Record<Role, string> = {
  document: 'Document',
  signature: 'Signature',
  key: 'Key or root',
  extra: 'Certificates and lists',
};

export function Rows({ inputs }: { inputs: Inputs }): JSX.Element {
  const { document, signature, key, extras } = inputs;
  return (
    <ul id="slots" class="rows">
      <Row part="document" isFilled={Boolean(document)}>
        <FileSummary file={document} hint="Any file, of any size" />
      </Row>
      <Row part="signature" isFilled={Boolean(signature)}>
        <FileSummary file={signature} hint="Usually ends in .p7s" />
      </Row>
      <Row part="key" isFilled={Boolean(key)}>
        {key ? <KeySummary file={key} /> : <ListInUse inputs={inputs} />}
        {key && inputs.trusted.some(({ role }) => role === 'signatures') && (
          <span class="hint">It is used in place of your trusted list.</span>
        )}
      </Row>
      <Row part="extra" isFilled={extras.length > 0}>
        {extras.length === 0 && (
          <span class="hint">Optional: intermediate certificates, and revocation lists</span>
        )}
        {extras.map((extra, at) => (
          <ExtraSummary key={at} extra={extra} />
        ))}
      </Row>
    </ul>
  );
}

interface RowProps {
  part: Role;
  isFilled: boolean;
  children: ComponentChildren;
}

function Row({ part, isFilled, children }: RowProps): JSX.Element {
  const subject = TITLES[part];
  const empty = () => change(() => (part === 'extra' ? { extras: [] } : { [part]: undefined }));
  const choose = (files: File[]) => change((inputs) => place(part, files, inputs));
  return (
    <li class="file" id={`${part}-slot`} data-part={part}>
      <div>
        <p class="role">{subject}</p>
        {children}
      </div>
      <div class="buttons">
        {isFilled && <Button text="Remove" subject={subject} onPress={empty} />}
        <FileButton text="Choose" subject={subject} multiple={part === 'extra'} onChosen={choose} />
      </div>
    </li>
  );
}

function FileSummary({ file, hint }: { file: File | undefined; hint: string }): JSX.Element {
  return (
    <>
      {file && <Name text={file.name} />}
      <span class="hint">{file ? formatSize(file.size) : hint}</span>
    </>
  );
}

export function KeySummary({ file }: { file: KeyFile }): JSX.Element {
  return (
    <>
      <Name text={file.name} />
      {file.problem && <span class="hint warning">{file.problem}</span>}
      <AnchorSummary anchors={file.anchors} />
    </>
  );
}

function ListInUse({ inputs }: { inputs: Inputs }): JSX.Element {
  return (
    <span class="hint">
      {anchorsInUse(inputs).length > 0 ? 'In use: ' : 'One that you have reason to trust, or '}
      <a href="#trusted">your trusted list</a>
    </span>
  );
}

function ExtraSummary({ extra }: { extra: Extra }): JSX.Element {
  const { name, certificates, lists, problem } = extra;
  const contents = [
    ...(certificates.length > 0
      ? [`${count(certificates.length, 'certificate')}, not trusted`]
      : []),
    ...(lists.length > 0 ? ['A revocation list'] : []),
  ];
  return (
    <p>
      <Name text={name} />
      <span class={problem ? 'hint warning' : 'hint'}>{problem ?? contents.join(' · ')}</span>
    </p>
  );
}
