/** Tells from a file's contents, or else its name, what part it plays. */

import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { kindsIn, partsIn } from '../page/files.ts';
import { reasonFor } from '../page/reasons.ts';
import { type Anchor, isAmong, readOffering } from '../trust/anchors.ts';
import { type Credential, givenAs, type Inputs, type Slots, trustedFor } from './inputs.ts';

type Role = 'document' | 'signature' | 'credential';
type Change = Partial<Slots>;

const PEM_FILE_NAME = /\.(pem|pub|key|crt|cer|crl|p7s|p7m)$/i;
const PEM_BLOCK = /-----BEGIN [A-Z0-9 ]+-----[^-]*-----END [A-Z0-9 ]+-----/g;

export async function sort(files: File[], inputs: Inputs): Promise<Change> {
  const roles = await Promise.all(
    files.map((file) => roleOf(file, files).catch((): Role => 'document')),
  );
  const playing = (role: Role) => files.filter((_, at) => roles[at] === role);
  const [documents, signatures] = [playing('document'), playing('signature')];
  const notices = [...tooMany('document', documents), ...tooMany('signature', signatures)];
  // A guess between two could pass for a verdict on both, so neither is taken.
  const [document, signature] = [documents, signatures].map((all) => (all[1] ? undefined : all[0]));
  const attached = signature && (await partsIn(signature));
  const isNextFile = signatures.length > 0 && inputs.signature !== undefined;
  const held = inputs.credentials.map((each) =>
    isNextFile ? { ...each, isLeftOver: true } : each,
  );
  return {
    ...((documents.length > 0 || attached) && { document }),
    ...(signatures.length > 0 && { signature, attached }),
    credentials: await withCredentials(playing('credential'), { ...inputs, credentials: held }),
    notices,
  };
}

function tooMany(role: Role, [first, second]: File[]): string[] {
  return second
    ? [`“${first.name}” and “${second.name}” both look like a ${role}. Verify one at a time.`]
    : [];
}

/** `companions` are the files that it came with. */
async function roleOf(file: File, companions: File[]): Promise<Role> {
  if (companions.some(({ name }) => name === `${file.name}.p7s`)) {
    return 'document';
  }
  const [kind] = await kindsIn(file);
  if (!kind) {
    return (await partsIn(file)) ? 'signature' : roleOfName(file.name);
  }
  // A letter that quotes a key must not pass for the key.
  const isLetter = !PEM_FILE_NAME.test(file.name) && (await hasTextBesideBlocks(file));
  if (isLetter || kind === 'request') {
    return 'document';
  }
  return kind === 'signature' ? 'signature' : 'credential';
}

async function hasTextBesideBlocks(file: File): Promise<boolean> {
  const around = legacyHookDecode(await file.arrayBuffer()).split(PEM_BLOCK);
  return around.length > 1 && around.some((text) => text.trim() !== '');
}

/** For contents that say nothing, such as those of a download that failed. */
function roleOfName(name: string): Role {
  if (/\.(p7s|p7m|sig)$/i.test(name)) {
    return 'signature';
  }
  return /\.(pub|crt|cer|crl)$/i.test(name) ? 'credential' : 'document';
}

/** Whoever sends a document could send a key that vouches for it, so a stranger's is only offered. */
async function withCredentials(files: File[], inputs: Inputs): Promise<Credential[]> {
  const inUse = givenAs('signatures', inputs).flatMap(({ anchors }) => anchors);
  const isFree =
    !inputs.isStorageDown &&
    inUse.length + givenAs('offered', inputs).length === 0 &&
    inputs.trusted.every(({ role, isOwn }) => isOwn || role !== 'signatures');
  const isWithin = (known: Anchor[], { anchors }: Credential) =>
    anchors.every((anchor) => isAmong(anchor, known));
  const useOf = (credential: Credential): Credential['use'] => {
    if (isWithin([...inUse, ...trustedFor('signatures', inputs)], credential)) {
      return 'signatures';
    }
    if (isWithin(trustedFor('time-stamps', inputs), credential)) {
      return 'time-stamps';
    }
    return isFree ? 'signatures' : 'offered';
  };

  let all = inputs.credentials;
  for (const added of await Promise.all(files.map(readCredential))) {
    const hasAnchors = added.anchors.length > 0;
    const isReplaced = (old: Credential) =>
      old.problem
        ? old.file.name === added.file.name
        : hasAnchors && old.anchors.length > 0 && isWithin(added.anchors, old);
    all = [...all.filter((old) => !isReplaced(old)), added];
    all = hasAnchors ? withUse(all, added, useOf(added)) : all;
  }
  return all;
}

/** A signer who is named anew takes the place of those who were named for an earlier signature. */
export function withUse(
  all: Credential[],
  credential: Credential,
  use: Credential['use'],
  anchors: Anchor[] = credential.anchors,
): Credential[] {
  const isDisplaced = (each: Credential) =>
    use === 'signatures' && each.use === use && each.isLeftOver;
  return all.flatMap((each) => {
    if (each === credential) {
      return [{ ...each, use, anchors, isLeftOver: false }];
    }
    return isDisplaced(each) ? [] : [each];
  });
}

/** Only keys and self-issued certificates are taken to say whom to trust. */
export async function readCredential(file: File): Promise<Credential> {
  try {
    const offering = await readOffering(file);
    const isLink = offering.certificates.some(({ subject, issuer }) => subject !== issuer);
    return { ...offering, file, use: 'links', anchors: isLink ? [] : offering.choices.flat() };
  } catch (error) {
    const nothing = { choices: [], certificates: [], crls: undefined, anchors: [] };
    return { ...nothing, file, use: 'links', problem: reasonFor(error) };
  }
}
