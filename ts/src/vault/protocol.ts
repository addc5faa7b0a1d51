/** What the page and the vault's worker say to each other. A secret key leaves only encrypted. */

import type { FreshBytes } from '../arguments/bytes.ts';
import type { PicnicErrorCode } from '../errors.ts';
import type { ParameterSetName } from '../parameter-sets.ts';

export const PURPOSES = ['messages', 'documents', 'certificates'] as const;

export type Purpose = (typeof PURPOSES)[number];

export const MAX_LABEL_LENGTH = 200;

export interface KeyInfo<Use extends Purpose = Purpose> {
  /** Names the key in the vault's methods. */
  readonly fingerprint: string;
  readonly publicKey: FreshBytes;
  readonly set: ParameterSetName;
  readonly purpose: Use;
  readonly label: string;
  readonly createdAt: Date;
}

export interface ListedKey extends KeyInfo {
  readonly locked: boolean;
}

type TextOrBytes = string | Uint8Array;

/** The worker wipes all bytes among a request's values once it has answered. */
export interface Operations {
  list(request: Record<string, never>): Promise<ListedKey[]>;
  createKey(request: {
    set: ParameterSetName;
    purpose: Purpose;
    label: string;
    passphrase: TextOrBytes;
  }): Promise<KeyInfo>;
  importKey(request: {
    input: TextOrBytes;
    purpose: Purpose | undefined;
    label: string;
    passphrase: TextOrBytes;
    inputPassphrase: TextOrBytes;
  }): Promise<KeyInfo>;
  unlock(request: { fingerprint: string; passphrase: TextOrBytes }): Promise<KeyInfo>;
  lock(request: { fingerprint: string | undefined }): Promise<void>;
  delete(request: { fingerprint: string }): Promise<void>;
  backup(request: { fingerprint: string; passphrase: TextOrBytes }): Promise<string>;
  sign(request: {
    fingerprint: string;
    message: Uint8Array;
    context: Uint8Array | undefined;
  }): Promise<FreshBytes>;
}

export interface Call {
  readonly name: keyof Operations;
  readonly request: object;
}

/** The worker answers once when it has started, and then each call in turn. */
export type Reply = { result: unknown } | { code: PicnicErrorCode; message: string };
