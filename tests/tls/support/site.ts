import { spawnSync } from 'node:child_process';
import { Folder, type Outcome } from '../../command/support/folder.ts';
import { inConsumer } from '../../packaging/support/project.ts';
import { NODE_24, OPENSSL } from './programs.ts';

/** A folder with the configuration that `tls-config` writes. */
export class Site extends Folder {
  readonly env = { OPENSSL_CONF: this.path('picnic.cnf') };

  constructor(readonly opensslPath = OPENSSL) {
    super();
  }

  configure(): void {
    const main = inConsumer('node_modules/.bin/picnic-pq');
    const outcome = this.spawn(NODE_24, [main, 'tls-config', '--out', 'picnic.cnf']);
    expect(outcome).toMatchObject({ status: 0, stderr: '' });
  }

  /** With no variable but these, so that no proxy or root of this machine's takes part. */
  runWith(env: object, [program, ...args]: string[], input = ''): Outcome {
    const options = { cwd: this.directory, env, input, encoding: 'utf8', timeout: 60_000 } as const;
    const { status, stdout, stderr } = spawnSync(program, args, options);
    return { status, stdout, stderr };
  }

  tryOpenssl(args: string): Outcome {
    return this.runWith(this.env, [this.opensslPath, ...args.split(' ')]);
  }

  /** It has to succeed. Gives what it printed. */
  openssl(args: string): string {
    const outcome = this.tryOpenssl(args);
    expect(outcome).toMatchObject({ status: 0 });
    return outcome.stdout;
  }

  /** Makes NAME.key and NAME.crt under the root named `root`. */
  issue(name: string, terms: string, set = 'picnic-L1-FS'): void {
    this.succeed(`keygen --set ${set} --out ${name}`);
    this.succeed(`cert request --key ${name}.key --subject CN=${name} --out ${name}.csr`);
    const issuer = '--ca-cert root.crt --ca-key root.key';
    // It warns of a set that TLS cannot carry, which some tests want.
    expect(
      this.run(`cert issue --request ${name}.csr ${issuer} ${terms} --out ${name}.crt`).status,
    ).toBe(0);
  }
}
