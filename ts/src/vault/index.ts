/**
 * Keys that a page can sign with, but never holds.
 *
 * @module picnic-pq/vault
 */

export type { KeyInfo, ListedKey, Purpose } from './protocol.ts';
export type {
  CreateKeyOptions,
  ImportKeyOptions,
  KeyHandle,
  Vault,
  VaultOptions,
} from './types.ts';
export { openVault } from './vault.ts';
