import { keygen, type ParameterSet, PicnicError, parameterSets, sign, verify } from 'picnic-pq';
import { signDocument, verifyDocument } from 'picnic-pq/document';
import { exportPublicKey, exportSecretKey, importPublicKey } from 'picnic-pq/keys';
import { newhope512 } from 'picnic-pq/lattice';
import { createSwifftxGpu } from 'picnic-pq/lattice/gpu';
import { createLowMC, picnic384 } from 'picnic-pq/lowmc';
import { openVault } from 'picnic-pq/vault';
import { createVerifier, type Verifier } from 'picnic-pq/verify';
import { subtle } from 'picnic-pq/webcrypto';
import { type CertificateInfo, verifyCertificate } from 'picnic-pq/x509';

const set: ParameterSet = parameterSets['picnic-L1-FS'];
const { secretKey, publicKey } = keygen(set.name, { seed: new ArrayBuffer(32) });
const message = new DataView(new ArrayBuffer(8));
const signature = sign(message, secretKey, { extraEntropy: false });

export const valid: boolean = verify(signature, message, publicKey);
export const verifier: Verifier = createVerifier();
export const alsoValid: boolean = verifier.verify(signature, message, publicKey);
export const download = new Blob([signature]);
export const codeOf = (error: unknown) => (error instanceof PicnicError ? error.code : undefined);

export const pem: string = exportPublicKey(
  importPublicKey(exportPublicKey(publicKey, 'jwk')),
  'pem',
);
export const der: Promise<Uint8Array> = exportSecretKey(secretKey, 'der', { passphrase: 'text' });
export const path: Promise<CertificateInfo[]> = verifyCertificate(pem, { trust: [pem, signature] });
export const subject: Promise<string | undefined> = signDocument(download, { secretKey })
  .then((signed) => verifyDocument(download.stream(), signed, { publicKey }))
  .then((result) => result.subject);

export const signed: Promise<Uint8Array> = openVault()
  .then((vault) => vault.createKey({ purpose: 'documents', passphrase: 'text' }))
  .then((signer) => signDocument(download, { signer }));
export const pair = subtle.generateKey('picnic-L1-FS', false, ['sign', 'verify']);
export const blocks: Uint8Array[] = createLowMC(picnic384).encryptBatch([message], message);
export const shared: Uint8Array = newhope512.encapsulate(publicKey).sharedSecret;
export const compressed: Promise<Uint8Array> = createSwifftxGpu().then((gpu) =>
  gpu.compress(message),
);

// @ts-expect-error A string is not bytes.
sign('text', secretKey);
// @ts-expect-error The option is mistyped.
sign(message, secretKey, { contxt: message });
// @ts-expect-error A verifier cannot sign.
verifier.sign(message, secretKey);
