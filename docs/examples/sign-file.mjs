// Signs a file with a new key and verifies it: node docs/examples/sign-file.mjs FILE
import { readFileSync } from 'node:fs';
import { fingerprint, keygen, parameterSetOf, sign, verify } from 'picnic-pq';

const path = process.argv[2];
if (!path) {
  console.error('Usage: node sign-file.mjs FILE');
  process.exit(2);
}
const contents = readFileSync(path);

// A context says what a signature is for, so that it is worthless for anything else.
const context = new TextEncoder().encode('example.com file signature v1');

const { secretKey, publicKey } = keygen('picnic-L1-FS');
const signature = sign(contents, secretKey, { context });

const altered = Buffer.concat([contents, Buffer.from('!')]);

console.log(`file:       ${path}, ${contents.length} bytes`);
console.log(`public key: ${parameterSetOf(publicKey).name}, ${fingerprint(publicKey)}`);
console.log(`signature:  ${signature.length} bytes`);
console.log(`verifies:   ${verify(signature, contents, publicKey, { context })}`);
console.log(`if altered: ${verify(signature, altered, publicKey, { context })}`);
