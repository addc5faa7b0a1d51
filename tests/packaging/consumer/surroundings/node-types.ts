// Compiled, never run.
import type { JsonWebKey, webcrypto } from 'node:crypto';
import { createReadStream } from 'node:fs';
import type { JWK } from 'jose';
import { signDocument } from 'picnic-pq/document';
import { importPublicKey } from 'picnic-pq/keys';

export const importAny = (jwk: JWK | JsonWebKey | webcrypto.JsonWebKey) => importPublicKey(jwk);

export const signFile = (path: string, secretKey: Uint8Array) =>
  signDocument(createReadStream(path), { secretKey });
