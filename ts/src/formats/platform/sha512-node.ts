/// <reference types="node" />
import { createHash } from 'node:crypto';
import type { CopyableHash } from '../keccak.ts';

export function createSha512(): CopyableHash {
  return createHash('sha512');
}
