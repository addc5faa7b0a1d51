/** The stock programs that the provider is loaded into. scripts/install-toolchain.sh pins them. */

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { userInfo } from 'node:os';
import { join, resolve } from 'node:path';
import { eventually } from '../../support/eventually.ts';
import { findFreePort } from '../../support/ports.ts';

export const CONDA = resolve('.toolchain/runtimes/conda');
export const OPENSSL = `${CONDA}/bin/openssl`;
export const CURL = `${CONDA}/bin/curl`;
const NGINX = `${CONDA}/bin/nginx`;
export const NODE_24 = resolve('.toolchain/runtimes/node-24');

/** The `openssl` commands that the provider is tried in. `PICNIC_OPENSSL` names one more. */
export const OPENSSL_VERSIONS = [
  ['3.5', OPENSSL],
  ['4.0', resolve('.toolchain/runtimes/newest-openssl/bin/openssl')],
  ...(process.env.PICNIC_OPENSSL ? [['from PICNIC_OPENSSL', process.env.PICNIC_OPENSSL]] : []),
];

export const TLS_PROGRAMS = {
  name: 'OpenSSL 3.5 and 4.0, curl, nginx and Node 24 from scripts/install-toolchain.sh',
  isPresent: [...OPENSSL_VERSIONS.map(([, path]) => path), CURL, NGINX, NODE_24].every(existsSync),
};

export interface Server {
  readonly port: number;
  /** Ends it, and gives all that it printed. */
  stop(): Promise<string>;
}

export async function startServer(
  commandFor: (port: number) => string[],
  cwd: string,
  env: NodeJS.ProcessEnv,
): Promise<Server> {
  const port = await findFreePort();
  const [program, ...args] = commandFor(port);
  const child = spawn(program, args, { cwd, env });
  const closed = once(child, 'close');
  let printed = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      printed += chunk;
    });
  }
  try {
    await eventually(async () => {
      const socket = connect(port, '127.0.0.1');
      await once(socket, 'connect');
      socket.destroy();
    });
  } catch (cause) {
    child.kill();
    throw new Error(`${program} did not start:\n${printed}`, { cause });
  }
  return {
    port,
    async stop() {
      child.kill();
      await closed;
      return printed;
    },
  };
}

/** One process, which keeps all its files in a new folder within `parent`. */
export function nginxCommand(parent: string, port: number, directives: string[]): string[] {
  const folder = mkdtempSync(join(parent, 'nginx-'));
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];
  const configuration = `daemon off;
    master_process off;
    user ${userInfo().username};
    pid nginx.pid;
    error_log stderr info;
    events {}
    http {
      access_log off;
      ${temporary.map((name) => `${name}_temp_path ${name};`).join('\n')}
      server {
        listen 127.0.0.1:${port} ssl;
        ssl_protocols TLSv1.3;
        ${directives.join('\n')}
      }
    }`;
  writeFileSync(join(folder, 'nginx.conf'), configuration);
  return [NGINX, '-p', folder, '-c', 'nginx.conf', '-e', 'stderr'];
}
