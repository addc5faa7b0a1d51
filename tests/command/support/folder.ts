import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { inConsumer } from '../../packaging/support/project.ts';

export interface Outcome {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** A new folder in which to run the installed command. */
export class Folder {
  readonly directory = mkdtempSync(inConsumer('command-'));

  path(name: string): string {
    return join(this.directory, name);
  }

  read(name: string): Buffer {
    return readFileSync(this.path(name));
  }

  /** What a file of one PEM block holds. */
  readDer(name: string): Buffer {
    const pem = this.read(name).toString();
    return Buffer.from(pem.replace(/-----.*-----/g, ''), 'base64');
  }

  write(name: string, data: string | Uint8Array): void {
    writeFileSync(this.path(name), data);
  }

  list(): string[] {
    return readdirSync(this.directory).sort();
  }

  /** Runs the command. A string is split at its spaces. */
  run(args: string | string[]): Outcome {
    return this.spawn('picnic-pq', typeof args === 'string' ? args.split(' ') : args);
  }

  /** Runs a command that has to succeed, and returns what it printed. */
  succeed(args: string | string[]): string {
    const { status, stdout, stderr } = this.run(args);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    return stdout;
  }

  json(args: string) {
    const { status, stdout } = this.run(`${args} --json`);
    return { status, ...JSON.parse(stdout) };
  }

  /** Makes NAME.key, NAME.pub and NAME.crt for CN=NAME. With no issuer, it is a root. */
  certify(name: string, issuer?: string, ...terms: string[]): void {
    const own = `--key ${name}.key --subject CN=${name}`;
    const out = [...terms, `--out ${name}.crt`].join(' ');
    this.succeed(`keygen --out ${name}`);
    if (issuer === undefined) {
      this.succeed(`cert self ${own} --ca ${out}`);
    } else {
      this.succeed(`cert request ${own} --out ${name}.csr`);
      this.succeed(`cert issue --request ${name}.csr ${asIssuer(issuer)} ${out}`);
    }
  }

  fingerprintOf(name: string): string {
    return this.json(`inspect ${name}`).contents[0].fingerprint;
  }

  shell(script: string): Outcome {
    return this.spawn('sh', ['-c', script]);
  }

  /** Before its `write`th write, the command is killed, or waits while the script `meanwhile` runs. */
  interrupted(args: string, write: number, meanwhile?: string): Outcome {
    return this.#watch(args, { INTERRUPT_AT: write, INTERRUPT_WITH: meanwhile });
  }

  /** The calls with which a command that succeeds changes files, and prints. */
  writesOf(args: string): string[] {
    const WRITE_LOG = `${this.directory}.log`;
    expect(this.#watch(args, { WRITE_LOG }).status).toBe(0);
    return readFileSync(WRITE_LOG, 'utf8').split('\n');
  }

  #watch(args: string, env: object): Outcome {
    const NODE_OPTIONS = `--require ${JSON.stringify(join(__dirname, 'interrupt.cjs'))}`;
    return this.spawn('picnic-pq', args.split(' '), { ...env, NODE_OPTIONS });
  }

  /** Each step is a text to wait for, and then keys to type or a signal to send. */
  onTerminal(command: string, steps: [string, string][], env = {}) {
    const driver = join(__dirname, 'terminal.py');
    const { stdout, stderr } = this.spawn('python3', [driver, command, ...steps.flat()], env);
    expect(stderr).toBe('');
    return JSON.parse(stdout);
  }

  spawn(program: string, args: string[], env = {}): Outcome {
    const PATH = inConsumer('node_modules/.bin') + delimiter + process.env.PATH;
    const options = {
      cwd: this.directory,
      env: { ...process.env, PATH, TERM: 'xterm', ...env },
      encoding: 'utf8',
      // Away from the terminal that the tests run in, on which the command would prompt.
      detached: true,
      timeout: 60_000,
    } as const;
    const { status, stdout, stderr } = spawnSync(program, args, options);
    return { status, stdout, stderr };
  }
}

export function asIssuer(name: string): string {
  return `--ca-cert ${name}.crt --ca-key ${name}.key`;
}

export function toPem(label: string, der: Buffer): string {
  return `-----BEGIN ${label}-----\n${der.toString('base64')}\n-----END ${label}-----\n`;
}

/** Matches a run that failed with one line, which holds `text`. */
export function failure(status: number, text: string) {
  return { status, stdout: '', stderr: oneLineWith(text) };
}

/** Matches a run that succeeded with one warning, which holds `text`. */
export function warning(text: string) {
  return { status: 0, stdout: expect.any(String), stderr: oneLineWith(text, 'Warning: ') };
}

function oneLineWith(text: string, start = '') {
  const literal = text.replace(/[^\w ]/g, '\\$&');
  return expect.stringMatching(new RegExp(`^${start}.*${literal}.*\n$`));
}
