import { type Command, Option } from 'commander';
import { type CrlInfo, createCrl, crlToPem, readCrl } from '../../x509/index.ts';
import { type Revocation, revocationReasons } from '../../x509/revoke.ts';
import { toLines } from '../facts.ts';
import { about, blamed, hasCode, usage } from '../failure.ts';
import { readCertificateFile, readCertificateFiles } from '../files/certificates.ts';
import { withSecretKey } from '../files/keys.ts';
import { checkFolderOf, isNameTaken } from '../files/output.ts';
import { filesArgument } from '../files/patterns.ts';
import { openToRewrite, type Rewrite } from '../files/rewrite.ts';
import { checkOneStandardInput } from '../io/input.ts';
import { print, warn } from '../io/print.ts';
import { rewriteFile } from '../io/write.ts';
import {
  caCertOption,
  caKeyOption,
  daysOption,
  examples,
  parseOutputName,
  passphraseFileOption,
} from '../options.ts';
import { repeatable } from '../repeats.ts';

interface Options {
  caCert: string;
  caKey: string;
  passphraseFile?: string;
  crl: string;
  serial?: string[];
  reason?: Revocation['reason'];
  days?: number;
}

export function addCertRevoke(cert: Command): void {
  cert
    .command('revoke')
    .summary('revoke certificates, or renew a revocation list')
    .description(
      "Add certificates to their issuer's revocation list, which is made if it is not there. " +
        'With none, the list is only renewed.',
    )
    .addArgument(filesArgument('[certificate...]', 'the certificates to revoke, one in each file'))
    .addOption(repeatable('--serial <hex>', 'revoke the certificate with this serial number'))
    .addOption(caCertOption())
    .addOption(caKeyOption())
    .addOption(passphraseFileOption())
    .requiredOption('--crl <file>', 'the list to make, extend or renew', parseOutputName)
    .addOption(
      new Option('--reason <name>', 'why; without one, even stamped signatures fail').choices(
        revocationReasons(),
      ),
    )
    .addOption(daysOption('how long until the list must be renewed (default: 30)'))
    .addHelpText(
      'after',
      examples(
        'cert revoke bob.crt --ca-cert root.crt --ca-key root.key --crl root.crl --reason superseded',
        'cert revoke --ca-cert root.crt --ca-key root.key --crl root.crl',
      ),
    )
    .action(revoke);
}

async function revoke(paths: string[], options: Options): Promise<void> {
  const { caCert, caKey, passphraseFile, crl: path, serial = [], reason, days } = options;
  if (reason && paths.length + serial.length === 0) {
    throw usage('--reason needs a certificate to revoke, or --serial.');
  }
  checkOneStandardInput([...paths, caCert, caKey, passphraseFile]);
  const earlier = await openList(path);
  const issuer = await readCertificateFile(caCert, caCert === path ? ['revocation list'] : []);
  const revoked: Revocation[] = [
    ...(await readCertificateFiles(paths)).map((certificate) => ({ certificate, reason })),
    ...serial.map((serialNumber) => ({ serialNumber, reason })),
  ];

  const list = await withSecretKey(caKey, passphraseFile, (secretKey) =>
    createCrl({ issuer, secretKey, revoked, previous: earlier?.bytes, days }).catch((error) => {
      const isIssuersFault = hasCode(error, 'ERR_INVALID_KEY', 'ERR_KEY_USAGE', 'ERR_NOT_A_CA');
      throw blamed(error, earlier && !isIssuersFault ? path : caCert);
    }),
  );
  if (earlier) {
    earlier.replace(list);
  } else {
    rewriteFile(path, crlToPem(list), undefined);
  }
  await describeList(path, readCrl(list), earlier?.list, revoked.length);
}

/** Undefined if there is none yet. */
async function openList(path: string): Promise<(Rewrite & { list: CrlInfo }) | undefined> {
  if (path === '' || path === '-') {
    throw usage('--crl needs the name of a file, as the list is read and written there.');
  }
  if (!isNameTaken(path)) {
    checkFolderOf(path);
    return undefined;
  }
  const file = await openToRewrite(path, ['revocation list']);
  return { ...file, list: await about(path, () => readCrl(file.bytes)) };
}

/** Shows the entries that are new or stricter. `asked` is how many were to be revoked. */
async function describeList(
  path: string,
  { number, nextUpdate, revoked }: CrlInfo,
  earlier: CrlInfo | undefined,
  asked: number,
): Promise<void> {
  const known = new Set(earlier?.revoked.map(summaryOf));
  const changed = revoked.filter((entry) => !known.has(summaryOf(entry)));
  const change = changed.length > 0 ? 'Extended' : 'Renewed';
  const facts = {
    number: String(number),
    entries: revoked.length,
    nextUpdate,
    revokedNow: changed.length > 0 ? changed : undefined,
  };
  await print(`${earlier ? change : 'Made'} the revocation list ${path}`, toLines(facts));
  if (changed.length < asked) {
    warn(
      `Already on the list, and left unchanged: ${asked - changed.length} of ${asked}. ` +
        'Revoking again can only give a graver reason.',
    );
  }
}

function summaryOf({ serialNumber, date, reason }: CrlInfo['revoked'][number]): string {
  return `${serialNumber} ${date.getTime()} ${reason}`;
}
