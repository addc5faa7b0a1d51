/**
 * `npm run coprocessor -- demo [FILE] [--out FOLDER]`: the simulated device generates a key, and makes a
 * root, a signer's certificate and a CRL with it. With the signer's key it signs a file. Then the
 * command verifies them.
 */

import { execFileSync } from 'node:child_process';
import { createReadStream, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { keygen } from 'picnic-pq';
import { connect } from 'picnic-pq/coprocessor';
import { signDocument } from 'picnic-pq/document';
import {
  certificateToPem,
  createCrl,
  createRequest,
  createSelfSigned,
  crlToPem,
  issueCertificate,
} from 'picnic-pq/x509';
import { buildSimulator, Simulator } from './simulator.ts';

const COMMAND = new URL('dist/cjs/command/main.cjs', import.meta.resolve('picnic-pq/package.json'));

const { values, positionals } = parseArgs({
  options: { out: { type: 'string', default: 'build/vhdl/demo' } },
  allowPositionals: true,
});
if (positionals.length > 1) {
  throw new Error('Name one file at most.');
}
const [file = 'LICENSE'] = positionals;

function save(name: string, contents: string | Uint8Array): string {
  const path = join(values.out, name);
  mkdirSync(values.out, { recursive: true });
  writeFileSync(path, contents);
  console.log(`Wrote ${path}`);
  return path;
}

console.error('Building the simulator; the first time takes about a minute.');
const device = connect(new Simulator(buildSimulator({ level: 1, can: 'both' })).ports());

try {
  const applicant = keygen('picnic-L1-FS').secretKey;
  const request = await createRequest({ subject: 'CN=Coprocessor', secretKey: applicant });

  const authority = await device.generateKey();
  const root = await createSelfSigned({ subject: 'CN=Root', ca: true, signer: authority });
  const certificate = await issueCertificate(request, { issuer: root, signer: authority });
  const crl = await createCrl({ issuer: root, signer: authority });

  // A root's key signs no documents, so the signer's takes its place, and the root's ends.
  const signer = await device.load(applicant).finally(() => applicant.fill(0));
  const certificates = [certificate];
  const signature = await signDocument(createReadStream(file), { signer, certificates });

  const options = [
    ...['--trust', save('root.crt', certificateToPem(root))],
    ...['--crl', save('root.crl', crlToPem(crl))],
    ...['--signature', save(`${basename(file)}.p7s`, signature)],
  ];
  const verify = [fileURLToPath(COMMAND), 'verify', ...options, '--', file];
  execFileSync(process.execPath, verify, { stdio: 'inherit' });
} finally {
  await device.close();
}
