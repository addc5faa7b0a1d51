// Builds the extension. Usage: build.ts [--key PUBLIC_KEY_FILE] [--out DIRECTORY]
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { fingerprint, keygen, sign } from 'picnic-pq';
import { importPublicKey } from 'picnic-pq/keys';
import { CONTEXT, type Envelope } from './protocol.ts';

interface Pin {
  publicKey: Uint8Array;
  sample: string;
}

/** For a first try: a key that signs one sample, and whose secret half is then wiped. */
function throwawayPin(): Pin {
  const { secretKey, publicKey } = keygen();
  const transaction = 'Pay 10 to Alice';
  const signature = sign(new TextEncoder().encode(transaction), secretKey, { context: CONTEXT });
  secretKey.fill(0);
  const envelope: Envelope = { transaction, signature: Buffer.from(signature).toString('base64') };
  return { publicKey, sample: JSON.stringify(envelope, null, 2) };
}

function pinFromFile(file: string): Pin {
  return { publicKey: importPublicKey(readFileSync(file)), sample: '' };
}

async function main(): Promise<void> {
  const { key, out = 'build/extension' } = parseArgs({
    options: { key: { type: 'string' }, out: { type: 'string' } },
  }).values;
  const { publicKey, sample } = key === undefined ? throwawayPin() : pinFromFile(key);

  await build({
    absWorkingDir: fileURLToPath(new URL('.', import.meta.url)),
    entryPoints: ['manifest.json', 'service-worker.ts', 'popup.html', 'popup.css', 'popup.ts'],
    loader: { '.json': 'copy', '.html': 'copy' },
    define: { PINNED_KEY: JSON.stringify([...publicKey]), SAMPLE: JSON.stringify(sample) },
    bundle: true,
    format: 'esm',
    outdir: resolve(out),
  });
  console.log(`Built ${out}, which trusts only the key ${fingerprint(publicKey)}`);
}

main().catch((error: Error) => {
  console.error(`The extension was not built. ${error.message}`);
  process.exitCode = 1;
});
