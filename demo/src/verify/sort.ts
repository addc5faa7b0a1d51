/** Shares out files among the slots. */

import { identify } from 'picnic-pq/keys';
import { readCertificates, readCrl } from 'picnic-pq/x509';
import { isSecret, readSmall } from '../page/files.ts';
import { reasonFor } from '../page/reasons.ts';
import { escapeControls } from '../page/text.ts';
import { isAmong, readAnchors } from '../trust/anchors.ts';
import { anchorsInUse, type Extra, type Inputs, type KeyFile, type Slots } from './inputs.ts';
import { type Role, roleOf } from './roles.ts';

type Change = Partial<Slots>;

/** For files that the user gave to no row in particular. */
export async function sort(files: File[], inputs: Inputs): Promise<Change> {
  const roles = await Promise.all(
    files.map((file) => roleOf(file, files).catch((): Role => 'document')),
  );
  const playing = (role: Role) => files.filter((_, at) => roles[at] === role);
  const document = fillOne('document', playing('document'));
  const signature = fillOne('signature', playing('signature'));
  return {
    ...document,
    ...signature,
    ...(await offer(playing('key'), inputs)),
    ...(await place('extra', playing('extra'), inputs)),
    notices: [...document.notices, ...signature.notices],
  };
}

/** For files that the user chose for one row, or dropped on it. */
export async function place(role: Role, files: File[], inputs: Inputs): Promise<Change> {
  if (role === 'extra') {
    const isRetried = ({ name, problem }: Extra) =>
      problem && files.some((file) => file.name === name);
    const kept = inputs.extras.filter((extra) => !isRetried(extra));
    return { extras: [...kept, ...(await Promise.all(files.map(readExtra)))] };
  }
  if (files.length > 1) {
    return sort(files, inputs);
  }
  if (role === 'key') {
    return { key: await readKey(files[0]), offers: [] };
  }
  return { [role]: files[0], notices: [] };
}

/** A guess between two could pass for a verdict on both, so the slot is emptied. */
function fillOne(
  role: 'document' | 'signature',
  [first, second]: File[],
): Change & Pick<Slots, 'notices'> {
  if (!second) {
    return { ...(first && { [role]: first }), notices: [] };
  }
  const names = escapeControls(`“${first.name}” and “${second.name}”`);
  const notice = `${names} both look like a ${role}. Put each file in its row.`;
  return { [role]: undefined, notices: [notice] };
}

/** Whoever sends a document could send a key that vouches for it, so none displaces another. */
async function offer(files: File[], inputs: Inputs): Promise<Change> {
  const inUse = anchorsInUse(inputs);
  const isKnown = ({ anchors, problem }: KeyFile) =>
    !problem && anchors.every((anchor) => isAmong(anchor, inUse));
  const keys = (await Promise.all(files.map(readKey))).filter((key) => !isKnown(key));
  const mayHaveList = inputs.isStorageDown && !inputs.key;
  const isFree = inUse.length === 0 && !mayHaveList && (inputs.key || inputs.offers.length === 0);
  return isFree && keys.length === 1 ? { key: keys[0] } : { offers: [...inputs.offers, ...keys] };
}

async function readKey(file: File): Promise<KeyFile> {
  try {
    return { name: file.name, anchors: await readAnchors(file) };
  } catch (error) {
    return { name: file.name, anchors: [], problem: reasonFor(error) };
  }
}

async function readExtra(file: File): Promise<Extra> {
  const nothing = { name: file.name, certificates: [], lists: [] };
  try {
    const contents = await readSmall(file, 'a certificate or a list');
    const kinds = identify(contents);
    const hasCertificates = kinds.includes('certificate');
    const lists = kinds.filter((kind) => kind === 'revocation list').length;
    if (kinds.some(isSecret) || (!hasCertificates && lists === 0)) {
      contents.fill(0);
      throw new Error('That file is not a certificate or a revocation list.');
    }
    if (lists === 1) {
      // A damaged one is then blamed here, and not taken for a damaged signature.
      readCrl(contents);
    }
    return {
      ...nothing,
      ...(hasCertificates && { certificates: readCertificates(contents).map(({ der }) => der) }),
      ...(lists > 0 && { lists: [contents] }),
    };
  } catch (error) {
    return { ...nothing, problem: reasonFor(error) };
  }
}
