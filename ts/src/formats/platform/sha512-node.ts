/// <reference types="node" />
import { createHash } from 'node:crypto';
import type { Hash } from '../keccak.ts';

export function createSha512(): Hash {
  return createHash('sha512');
}
