/** An nginx for each kind of certificate, and a client in C that times itself. */

import { execFile, execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { buildUnlessCurrent } from '../../scripts/binaries/incremental.ts';
import { providerRecipe } from '../../scripts/binaries/recipes.ts';
import { CORE_FLAGS } from '../../scripts/c/core.ts';
import {
  CONDA,
  nginxCommand,
  OPENSSL,
  type Server,
  startServer,
} from '../../tests/tls/support/programs.ts';
import { opensslConfiguration } from '../../ts/src/command/files/openssl-configuration.ts';
import type { Timer } from '../measure.ts';

/** What follows `openssl req -newkey`, for the root and the server alike. */
export const SCHEMES = {
  'ECDSA P-256': 'ec -pkeyopt ec_paramgen_curve:P-256',
  'RSA-2048': 'rsa:2048',
  'ML-DSA-44': 'ML-DSA-44',
  'picnic-L1-FS': 'picnic -pkeyopt set:picnic-L1-FS',
  'picnic3-L1': 'picnic -pkeyopt set:picnic3-L1',
};

export const PAGE_BYTES = { '45B': 45, '1KB': 1e3, '10KB': 1e4, '100KB': 1e5, '1MB': 1e6 };

export interface Site {
  readonly root: string;
  readonly port: number;
}

const FOLDER = resolve('build/benchmarks/tls');
const CLIENT = join(FOLDER, 'fetch');
const env = { OPENSSL_CONF: join(FOLDER, 'picnic.cnf') };

export function prepareFolder(): void {
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  const provider = providerRecipe();
  buildUnlessCurrent(provider);
  writeFileSync(env.OPENSSL_CONF, opensslConfiguration(resolve(provider.output)));
  for (const [name, bytes] of Object.entries(PAGE_BYTES)) {
    writeFileSync(join(FOLDER, name), Buffer.alloc(bytes, 'x'));
  }
  const openssl = [`-isystem${CONDA}/include`, `-L${CONDA}/lib`, `-Wl,-rpath,${CONDA}/lib`];
  const source = ['benchmarks/tls/fetch.c', '-lssl', '-lcrypto'];
  execFileSync('cc', [...CORE_FLAGS, '-O2', ...openssl, ...source, '-o', CLIENT]);
}

export async function startSite(newKey: string, index: number): Promise<Site & Server> {
  const [root, server] = [`root-${index}`, `server-${index}`];
  function certify(name: string, terms: string): void {
    const files = `-noenc -keyout ${name}.key -out ${name}.crt`;
    const args = `req -x509 -newkey ${newKey} -subj /CN=${name} ${files} ${terms}`;
    execFileSync(OPENSSL, args.trim().split(' '), { cwd: FOLDER, env, stdio: 'pipe' });
  }
  certify(root, '');
  const asLeaf = '-addext basicConstraints=CA:false -addext subjectAltName=DNS:localhost';
  certify(server, `-CA ${root}.crt -CAkey ${root}.key ${asLeaf}`);

  const directives = [
    `ssl_certificate ${FOLDER}/${server}.crt;`,
    `ssl_certificate_key ${FOLDER}/${server}.key;`,
    'ssl_session_tickets off;',
    `root ${FOLDER};`,
  ];
  const nginx = await startServer((port) => nginxCommand(FOLDER, port, directives), FOLDER, env);
  return { ...nginx, root: join(FOLDER, `${root}.crt`) };
}

export function timerOf({ root, port }: Site, page: string, part: 'handshake' | 'fetch'): Timer {
  return async (count) => {
    const args = [root, `${port}`, page, `${count}`];
    const { stdout } = await promisify(execFile)(CLIENT, args, { env });
    const [handshakes, fetches] = stdout.split(' ').map(Number);
    return part === 'handshake' ? handshakes : fetches;
  };
}
