/** A time-stamping authority (RFC 3161) that shares no code with us: `openssl ts`. */

import { execFileSync, fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const NEW_KEY = { RSA: 'rsa:2048', ECDSA: 'ec -pkeyopt ec_paramgen_curve:P-256' };
const DAYS = 30 * 365;
const REPLY = 'ts -reply -config openssl.cnf -queryfile request.tsq';

const CONFIGURATION = `
[req]
distinguished_name = name
[name]
[root]
basicConstraints = critical, CA:TRUE
keyUsage = critical, keyCertSign, cRLSign
[authority]
basicConstraints = critical, CA:FALSE
keyUsage = critical, digitalSignature
extendedKeyUsage = critical, timeStamping
[tsa]
default_tsa = stamps
[stamps]
serial = serial
signer_cert = authority.crt
signer_key = authority.key
signer_digest = sha256
ess_cert_id_alg = sha256
default_policy = 1.2.3.4
digests = sha256, sha384, sha512
accuracy = secs:1
`;

export interface Authority {
  /** The subject of the certificate that signs its stamps. */
  readonly subject: string;
  /** Its root certificate as PEM, for `timestampTrust`. */
  readonly root: string;
  /** The same as a file, for `--tsa-trust`. */
  readonly rootFile: string;
  /** Answers a request. Both are DER, so this can be given to `addTimestamp`. */
  reply(request: Uint8Array): Promise<Uint8Array>;
  /** Gives its loopback URL. The server is a child process, so it answers during `spawnSync`. */
  serve(): Promise<string>;
  /** Stops its servers and removes its files. */
  close(): void;
}

/** Its certificates are valid from now, for thirty years. */
export function createAuthority(algorithm: keyof typeof NEW_KEY = 'ECDSA'): Authority {
  const cwd = mkdtempSync(join(tmpdir(), 'picnic-pq-authority-'));
  const openssl = (command: string, ...more: string[]) =>
    execFileSync('openssl', [...command.split(' '), ...more], { cwd, stdio: 'pipe' });
  const certify = (name: string, subject: string, ...issuer: string[]) =>
    openssl(
      `req -x509 -config openssl.cnf -extensions ${name} -days ${DAYS} -nodes ` +
        `-newkey ${NEW_KEY[algorithm]} -keyout ${name}.key -out ${name}.crt`,
      ...['-subj', `/${subject}`, ...issuer],
    );

  const subject = 'CN=Example Time';
  const rootFile = join(cwd, 'root.crt');
  writeFileSync(join(cwd, 'openssl.cnf'), CONFIGURATION);
  writeFileSync(join(cwd, 'serial'), '01\n');
  certify('root', 'CN=Example Time Root');
  certify('authority', subject, '-CA', 'root.crt', '-CAkey', 'root.key');

  const stops: (() => void)[] = [];
  return {
    subject,
    root: readFileSync(rootFile, 'utf8'),
    rootFile,
    async reply(request) {
      writeFileSync(join(cwd, 'request.tsq'), request);
      return new Uint8Array(openssl(REPLY));
    },
    async serve() {
      const program = join(__dirname, 'authority-server.mjs');
      const server = fork(program, REPLY.split(' '), { cwd, execArgv: [] });
      stops.push(() => server.kill());
      const [port] = await once(server, 'message');
      return `http://127.0.0.1:${port}/`;
    },
    close() {
      for (const stop of stops) {
        stop();
      }
      rmSync(cwd, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
