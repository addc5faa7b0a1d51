/** Where a file's signature goes, and the slips that can be seen before it is made. */

import { Failure, usage } from '../failure.ts';
import { findDocument, signaturePathOf } from '../files/documents.ts';
import { isNameTaken, type Output, prepareOutput } from '../files/output.ts';
import { ATTACHED, RAW_SIGNATURE, SIGNATURE } from '../files/output-kinds.ts';
import { checkRewritable } from '../files/rewrite.ts';
import { attachedPathOf, holdsItsSignature, isNamedAttached } from '../files/signatures.ts';
import { warn } from '../terminal/print.ts';

export interface DestinationFlags {
  add?: boolean;
  attach?: boolean;
  raw?: boolean;
  out?: string;
  json?: boolean;
}

export interface Destination {
  readonly out: string;
  /** Undefined with `--add`, which rewrites the file that is there. */
  readonly output: Output | undefined;
}

/** It needs no key, so that nobody types a passphrase in vain. `inputs` must not be replaced. */
export function prepareDestination(
  file: string,
  flags: DestinationFlags,
  inputs: string[],
): Destination {
  const { out = defaultOutOf(file, flags) } = flags;
  if (flags.add) {
    checkAddable(file, out);
  }
  const output = flags.add ? undefined : prepareNew(file, out, flags, inputs);
  findDocument(file);
  if (!flags.add && !flags.raw && flags.out === undefined) {
    checkIntent(file, flags);
  }
  return { out, output };
}

function defaultOutOf(file: string, { raw, attach, add }: DestinationFlags): string {
  const [detached, attached] = [signaturePathOf(file, raw), attachedPathOf(file)];
  const joinsAttached = add && (attach || !isNameTaken(detached));
  if (file === '-' || (joinsAttached && holdsItsSignature(file))) {
    return file;
  }
  return attach || (joinsAttached && isNameTaken(attached)) ? attached : detached;
}

function prepareNew(file: string, out: string, flags: DestinationFlags, inputs: string[]): Output {
  if (out === '-' && process.stdout.isTTY) {
    throw usage('A signature is binary, and would garble the terminal. Name a file with --out.');
  }
  const kind = (flags.raw && RAW_SIGNATURE) || (flags.attach ? ATTACHED : SIGNATURE);
  const output = prepareOutput(out, kind, [file, ...inputs]);
  if (flags.json && output.kind === 'standard output') {
    throw usage('--json and the signature cannot share standard output. Name a file with --out.');
  }
  return output;
}

/** Slips that would leave a later `verify` with another signature than the one that was meant. */
function checkIntent(file: string, { attach }: DestinationFlags): void {
  const cure = `To join the signers of ${file}, use --add.`;
  if (isNamedAttached(file) && attach) {
    throw usage(`${cure} To wrap it in another .p7m, name that with --out.`);
  }
  if (isNamedAttached(file)) {
    warn(`${file} gets a separate signature, which verify then reads in place of its own. ${cure}`);
  }
  if (attach && file !== '-' && isNameTaken(signaturePathOf(file, false))) {
    warn(
      `"verify ${file}" still reads ${signaturePathOf(file, false)}. Verify the .p7m by its own name.`,
    );
  }
}

function checkAddable(file: string, out: string): void {
  if (out === '-') {
    throw usage('--add changes a signature in its file. Name that file with --out.');
  }
  if (!isNameTaken(out)) {
    const other = holdsItsSignature(file) ? file : signaturePathOf(file, false);
    const cure =
      other !== out && isNameTaken(other)
        ? `To join the signers of ${other}, in that file, leave out --out and --attach.`
        : 'The first signer leaves out --add.';
    throw new Failure('ENOENT', `There is no ${out} to add to. ${cure}`);
  }
  checkRewritable(out);
}
