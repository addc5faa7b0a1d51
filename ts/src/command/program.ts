import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { addCertIssue } from './commands/cert-issue.ts';
import { addCertRequest } from './commands/cert-request.ts';
import { addCertSelf } from './commands/cert-self.ts';
import { addCertVerify } from './commands/cert-verify.ts';
import { addInspect } from './commands/inspect.ts';
import { addKeygen } from './commands/keygen.ts';
import { addSign } from './commands/sign.ts';
import { addVerify } from './commands/verify.ts';
import { examples } from './options.ts';
import { refuseSecondValues } from './repeats.ts';

const CONVENTIONS = `
Any one input may be -, for standard input, and --out - is standard output.
Exit status: 0 done or valid; 1 not valid; 2 wrong usage, or a file that cannot
be read or written. A key is never overwritten.`;

export function createProgram(): Command {
  const program = new Command('picnic-pq')
    .description('Picnic post-quantum keys, signed files and certificates.')
    .version(packageVersion())
    // Otherwise -V would match anywhere, even in an option's value, and exit with 0 for valid.
    .enablePositionalOptions()
    // Usage errors are thrown and not printed, to be reported like every other failure.
    .exitOverride()
    .configureOutput({ outputError: () => {} })
    .addHelpText(
      'after',
      examples(
        'keygen --out alice',
        'sign report.pdf --key alice.key',
        'verify report.pdf --key alice.pub',
        'help sign',
      ),
    )
    .addHelpText('after', CONVENTIONS);

  addKeygen(program);
  addSign(program);
  addVerify(program);

  const cert = program
    .command('cert')
    .description('make and verify X.509 certificates')
    .addHelpText(
      'after',
      examples(
        'cert self --key root.key --subject CN=Root --ca --out root.crt',
        'cert request --key alice.key --subject CN=Alice --out alice.csr',
        'cert issue --request alice.csr --ca-cert root.crt --ca-key root.key --out alice.crt',
        'cert verify alice.crt --trust root.crt',
      ),
    );
  addCertSelf(cert);
  addCertRequest(cert);
  addCertIssue(cert);
  addCertVerify(cert);

  addInspect(program);
  refuseSecondValues(program);
  return program;
}

function packageVersion(): string {
  return JSON.parse(readFileSync(new URL('../../../package.json', import.meta.url), 'utf8'))
    .version;
}
