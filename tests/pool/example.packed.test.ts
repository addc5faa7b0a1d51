import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { inConsumer, root, run, runScript } from '../packaging/support/project.ts';

const service = () => inConsumer('pool/verify-service.mjs');

beforeAll(() => copyFileSync(join(root, 'docs/examples/verify-service.mjs'), service()));

test('verify-service.mjs answers each request with the right status', () => {
  expect(runScript('pool/service-client.mjs', inConsumer())).toEqual({
    signed: 200,
    altered: 401,
    withoutContext: 401,
    cutShort: 401,
    empty: 401,
    whileFull: 503,
    besideSomeUploads: 200,
    besideTooManyUploads: 503,
    afterwards: 200,
    ofUnknownLength: 411,
    tooLarge: 413,
  });
});

test('verify-service.mjs listens on loopback when it is run', async () => {
  const publicKeyHex = `01${'00'.repeat(32)}`;
  const child = spawn(process.execPath, [service(), publicKeyHex, '0']);
  try {
    const [url] = String(await once(child.stdout, 'data')).split(' ');
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
    expect((await fetch(url, { method: 'POST', body: 'unsigned' })).status).toBe(401);
  } finally {
    child.kill();
  }
});

test('verify-service.mjs explains itself when it is given no key', () => {
  expect(() => run(process.execPath, [service()], inConsumer())).toThrow(/Usage: /);
});
