/** Time-stamping authorities as they really are: behind a proxy, with a login, and choosy. */

import { execFile } from 'node:child_process';
import { createServer, type Server } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { answerTimestampRequest } from 'picnic-pq/document';
import { certificateToPem } from 'picnic-pq/x509';
import { integer, sequence } from '../formats/support/der.ts';
import { party } from '../formats/support/parties.ts';
import { inConsumer } from '../packaging/support/project.ts';
import { findFreePort, listenOnFreshPort } from '../support/ports.ts';
import { Folder, failure, warning } from './support/folder.ts';

const folder = new Folder();
const LOGIN = 'Basic YWxpY2U6c2VzYW1l';
const SHA_256_OID = Buffer.from('608648016503040201', 'hex');
/** The one server is also the proxy, and answers for any host itself. */
const seen: { url: string; proxyLogin?: string }[] = [];
let server: Server;
let origin: string;

/** The server is in this process, so the command must not block it. */
const run = (args: string, env = {}) =>
  new Promise((resolve) => {
    const command = [inConsumer('node_modules/.bin/picnic-pq'), ...args.split(' ')];
    execFile(process.execPath, command, { cwd: folder.directory, env }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });

beforeAll(async () => {
  const terms = { extendedKeyUsages: ['timeStamping'] };
  const tsas = {
    test: await party('Test', undefined, terms),
    real: await party('Real', undefined, terms),
  };
  server = createServer(async (request, response) => {
    const { url, headers } = request;
    seen.push({ url, proxyLogin: headers['proxy-authorization'] });
    const query = await buffer(request);
    const { secretKey, certificate } = url.endsWith('/test') ? tsas.test : tsas.real;
    if (url.endsWith('/login') && headers.authorization !== LOGIN) {
      response.writeHead(401).end();
    } else if (url.endsWith('/sha256') && !query.includes(SHA_256_OID)) {
      response.end(sequence(sequence(integer(2), '03020780')));
    } else {
      const options = { secretKey, certificates: [certificate], policy: '1.2.3' };
      response.end(await answerTimestampRequest(query, options));
    }
  });
  server.on('connect', ({ url }, socket) => {
    seen.push({ url });
    socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
  });
  origin = `127.0.0.1:${await listenOnFreshPort(server)}`;
  for (const [name, { certificate }] of Object.entries(tsas)) {
    folder.write(`${name}.crt`, certificateToPem(certificate));
  }
  folder.certify('root');
  folder.certify('alice', 'root');
  folder.write('login', `\ufeffAuthorization: ${LOGIN}\r\n`);
  folder.write('bare', 'alice:sesame\n');
  folder.write('note', 'A note.');
});
afterAll(() => server.close());

beforeEach(() => {
  seen.length = 0;
  folder.shell('rm -f note.p7m*');
  folder.succeed('sign note --key alice.key --cert alice.crt --attach');
});

const stamp = (path: string, flags = '', env = {}) =>
  run(`timestamp note.p7m --tsa http://${origin}/${path} ${flags}`.trim(), env);
const ADDED = { status: 0, stdout: 'Added a time-stamp to note.p7m\n', stderr: '' };

test('a real time-stamp joins one from a test TSA, and is not doubled', async () => {
  expect([await stamp('test'), await stamp('real')]).toEqual([ADDED, ADDED]);
  expect(await stamp('real')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('already'),
  });
  expect(seen).toHaveLength(3);
  for (const name of ['test', 'real']) {
    folder.succeed(`verify note.p7m --key alice.pub --tsa-trust ${name}.crt`);
  }
});

test('a login comes from a file, and is never printed', async () => {
  expect(await stamp('login')).toEqual(failure(2, 'wants a login'));
  for (const file of ['bare', 'Authorization:sesame']) {
    const outcome = await stamp('login', `--tsa-header-file ${file}`);
    expect(outcome).toMatchObject({ status: 2, stderr: expect.not.stringContaining('sesame') });
  }
  expect(await stamp('login', '--tsa-header-file login')).toEqual(ADDED);
});

test('a digest and a policy can be chosen, and a refusal says which is wrong', async () => {
  expect(await stamp('sha256')).toEqual(failure(2, 'does not take this digest'));
  expect(await stamp('real', '--tsa-policy 1.2.4')).toEqual(
    failure(2, 'does not offer this policy'),
  );
  expect(await stamp('sha256', '--tsa-digest sha256 --tsa-policy 1.2.3')).toEqual(ADDED);
});

test('the proxy of the environment is used, with its login, unless no_proxy says otherwise', async () => {
  const proxy = `http://alice:sesame@${origin}`;
  expect(await stamp('test', '', { http_proxy: proxy })).toEqual(ADDED);
  expect(await stamp('real', '', { http_proxy: proxy, no_proxy: '127.0.0.1' })).toEqual(ADDED);
  const secure = await run(`timestamp note.p7m --tsa https://${origin}/`, { HTTPS_PROXY: proxy });
  expect(secure).toEqual(failure(2, 'The proxy wants a login'));
  expect(seen).toEqual([
    { url: `http://${origin}/test`, proxyLogin: LOGIN },
    { url: '/real' },
    { url: origin },
  ]);
});

test('a failed request names its cause', async () => {
  const dead = `http://127.0.0.1:${await findFreePort()}/`;
  expect(await run(`timestamp note.p7m --tsa ${dead}`)).toEqual(failure(2, 'ECONNREFUSED'));
  expect(await stamp('real', '', { http_proxy: dead })).toEqual(failure(2, 'by way of the proxy'));
  expect(await run(`timestamp note.p7m --tsa https://${origin}/`)).toEqual(
    failure(2, 'does not speak HTTPS'),
  );
});

test('embedding a CRL warns at once if it will not do', async () => {
  folder.succeed('cert revoke --ca-cert root.crt --ca-key root.key --crl root.crl --new');
  expect(folder.run('timestamp note.p7m --crl root.crl')).toEqual(warning('has no time-stamp'));
  // Times count in whole seconds, and the time-stamp must be later than the CRL.
  await setTimeout(1000);
  expect(await stamp('real', '--crl root.crl')).toEqual(
    warning('Embed a CRL that "CN=root" made from'),
  );
  folder.succeed('cert revoke --ca-cert root.crt --ca-key root.key --crl root.crl');
  expect(folder.succeed('timestamp note.p7m --crl root.crl')).toMatch(
    /^Added a CRL to note.p7m\n.*not checked/,
  );
  expect(folder.run('timestamp note.p7m --crl root.crt')).toEqual(failure(2, 'root.crt: '));
  folder.succeed('cert revoke alice.crt --ca-cert root.crt --ca-key root.key --crl root.crl');
  expect(folder.run('timestamp note.p7m --crl root.crl')).toEqual(warning('revokes "CN=alice"'));
});
