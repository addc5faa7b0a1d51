/** Signature schemes from any library, behind one interface. Each signs with its own defaults. */

import { type BackendName, createPicnic, type ParameterSetName } from 'picnic-pq';
import { importThirdParty } from '../third-party/load.ts';

interface KeyPair {
  readonly secretKey: Uint8Array;
  readonly publicKey: Uint8Array;
}

interface Signer {
  keygen(): KeyPair;
  sign(message: Uint8Array, secretKey: Uint8Array): Uint8Array;
  verify(signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array): boolean;
}

export interface Scheme {
  readonly name: string;
  readonly library: string;
  readonly signer: Signer;
}

interface LiboqsSigner extends Pick<Signer, 'sign'> {
  generateKeyPair(): KeyPair;
  verify(message: Uint8Array, signature: Uint8Array, publicKey: Uint8Array): boolean;
}

export function picnicScheme(set: ParameterSetName, backend: BackendName): Scheme {
  const { keygen, sign, verify } = createPicnic({ backend });
  const signer = { keygen: () => keygen(set), sign, verify };
  return { name: set, library: `picnic-pq, ${backend}`, signer };
}

export async function otherSchemes(): Promise<Scheme[]> {
  return [
    await fromNoble('SLH-DSA-SHAKE-128f', 'slh-dsa.js', 'slh_dsa_shake_128f'),
    await fromLiboqs('SLH-DSA-SHAKE-128f', 'createSlhDsaShake128f'),
    await fromNoble('ML-DSA-44', 'ml-dsa.js', 'ml_dsa44'),
    await fromLiboqs('ML-DSA-44', 'createMLDSA44'),
  ];
}

async function fromNoble(name: string, file: string, exportName: string): Promise<Scheme> {
  const library = '@noble/post-quantum';
  const signers = await importThirdParty<Record<string, Signer>>(`${library}/${file}`);
  return { name, library, signer: signers[exportName] };
}

async function fromLiboqs(name: string, factoryName: string): Promise<Scheme> {
  const library = '@oqs/liboqs-js';
  const factories = await importThirdParty<Record<string, () => Promise<LiboqsSigner>>>(library);
  const liboqs = await factories[factoryName]();
  const signer: Signer = {
    keygen: () => liboqs.generateKeyPair(),
    sign: (message, secretKey) => liboqs.sign(message, secretKey),
    verify: (signature, message, publicKey) => liboqs.verify(message, signature, publicKey),
  };
  return { name, library, signer };
}
