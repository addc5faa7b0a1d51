/** The costliest files that we know how to make, at and beyond each limit. A benchmark times them. */

import { edited, repeated, tlv } from '../der.ts';
import { CERTIFICATES } from './certificates.ts';
import { CRLS } from './crls.ts';
import { KEYS } from './keys.ts';
import type { Hostile } from './parts.ts';
import type { READERS } from './readers.ts';
import { SIGNATURES } from './signatures.ts';
import { REPLIES, STAMPED_SIGNATURES } from './timestamps.ts';

const REQUESTS: Hostile[] = [
  {
    name: 'a request with 4,400 attributes',
    make: ({ request }) => edited(request, [0, 3], tlv(0xa0, repeated('300506012a3100', 4400))),
  },
];

const ofKind = (kind: keyof typeof READERS, files: Hostile[]) =>
  files.map((file) => ({ ...file, kind }));

export const HOSTILE_FILES = [
  ...ofKind('certificate', CERTIFICATES),
  ...ofKind('signature', SIGNATURES),
  ...ofKind('stamped', STAMPED_SIGNATURES),
  ...ofKind('reply', REPLIES),
  ...ofKind('list', CRLS),
  ...ofKind('key', KEYS),
  ...ofKind('request', REQUESTS),
];
