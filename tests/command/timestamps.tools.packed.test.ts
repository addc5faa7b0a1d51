import { type Authority, createAuthority } from '../support/authority.ts';
import { findFreePort } from '../support/ports.ts';
import { describeWithTool } from '../support/prerequisites.ts';
import { Folder, failure, toPem, warning } from './support/folder.ts';

/** The URL of a server of ours that has stopped. */
const deadUrl = async () => `http://127.0.0.1:${await findFreePort()}/`;

describeWithTool('openssl', 'time-stamps', () => {
  const folder = new Folder();
  let authority: Authority;
  let tsa: string;

  const verify = (args: string) => folder.json(`verify ${args} --tsa-trust tsa.crt`);

  function sign(file: string, flags = '') {
    folder.write(file, 'Hello');
    return folder.run(`sign ${file} --key alice.key --cert alice.crt ${flags}`.trim());
  }

  beforeAll(async () => {
    authority = createAuthority();
    tsa = `--tsa ${await authority.serve()}`;
    folder.write('tsa.crt', authority.root);
    folder.certify('root');
    folder.certify('alice', 'root', '--days 1');
    folder.succeed('keygen --out bob');
    sign('plain');
    sign('stamped', tsa);
  });

  afterAll(() => authority.close());

  test('the verdict has the time-stamp only if it was checked', () => {
    const { timestamp } = verify('stamped --key alice.pub');
    expect(timestamp.authority).toBe(authority.subject);
    expect(Math.abs(Date.now() - Date.parse(timestamp.time))).toBeLessThan(600_000);
    const unchecked = folder.json('verify stamped --key alice.pub');
    expect(unchecked).not.toHaveProperty('timestamp');
    expect(unchecked.untrustedTimestamps).toMatchObject([{ claimedTime: timestamp.time }]);
    expect(folder.succeed('verify stamped --key alice.pub --tsa-trust tsa.crt')).toMatch(
      /timestamp:\n +time: +\d{4}-.*\n +authority: +CN=Example Time\n/,
    );
    expect(folder.json('inspect stamped.p7s').contents[0].claimedStampTime).toBe(timestamp.time);
  });

  test('a file that would outgrow the limit on input is left as it was', () => {
    const pem = toPem('CMS', folder.read('plain.p7s'));
    folder.write('full.p7s', pem + ' '.repeat(16 * 2 ** 20 - pem.length));
    const before = folder.read('full.p7s');
    expect(folder.run(`timestamp full.p7s ${tsa}`)).toEqual(failure(2, 'would grow past 16 MiB'));
    expect(folder.read('full.p7s').equals(before)).toBe(true);
  });

  test('a stamped signature outlasts its certificate', () => {
    const args = `stamped --trust root.crt --at ${new Date().getFullYear() + 2}-01-01`;
    expect(folder.json(`verify ${args}`).code).toBe('ERR_CERTIFICATE_EXPIRED');
    expect(verify(args)).toMatchObject({ status: 0, subject: 'CN=alice' });
  });

  test.each([
    ['verify plain --key alice.pub --tsa-trust tsa.crt', 1, 'ERR_BAD_TIMESTAMP'],
    ['verify stamped --key alice.pub --tsa-trust root.crt', 1, 'ERR_BAD_TIMESTAMP'],
    ['verify stamped --key alice.pub --tsa-trust alice.pub', 2, 'alice.pub: '],
    ['verify stamped --key alice.pub --tsa-trust tsa.crt --raw', 2, 'cannot be used with'],
    ['sign plain --key alice.key --raw TSA', 2, 'cannot be used with'],
    ['sign plain --key alice.key --tsa tsa.crt', 2, 'http or https URL'],
    ['timestamp plain.p7s', 2, '--tsa'],
    ['timestamp alice.key TSA', 2, 'where a signature belongs'],
    ['timestamp - TSA', 2, 'Cannot rewrite standard input'],
  ])('%s exits with %i and says "%s"', (args, status, text) => {
    expect(folder.run(args.replace('TSA', tsa))).toEqual(failure(status, text));
  });

  test('a password in the URL is refused, and not printed', () => {
    const result = folder.run(`timestamp plain.p7s ${tsa.replace('//', '//alice:sesame@')}`);
    expect(result).toEqual(failure(2, 'without a user name or password'));
    expect(result.stderr).not.toContain('sesame');
  });

  test('timestamp stamps each signer once, and keeps PEM', () => {
    sign('pair');
    folder.succeed('sign pair --key bob.key --add');
    folder.write('pair.p7s', toPem('CMS', folder.read('pair.p7s')));
    expect(folder.succeed(`timestamp pair.p7s ${tsa}`)).toBe('Added 2 time-stamps to pair.p7s\n');
    expect(verify('pair --key alice.pub --key bob.pub').status).toBe(0);

    const stamped = folder.read('pair.p7s').toString();
    expect(stamped).toMatch(/^-----BEGIN CMS/);
    expect(folder.json(`timestamp pair.p7s ${tsa}`)).toMatchObject({ status: 0, stampsAdded: 0 });
    expect(folder.read('pair.p7s').toString()).toBe(stamped);
  });

  test('each signer that is asked for needs a time-stamp', () => {
    sign('half', tsa);
    folder.succeed('sign half --key bob.key --add');
    const both = 'half --key alice.pub --key bob.pub';
    expect(verify(both)).toMatchObject({ status: 1, code: 'ERR_BAD_TIMESTAMP' });
    folder.succeed(`sign half --key root.key --add ${tsa}`);
    expect(verify(`${both} --key root.pub`).status).toBe(0);
  });

  test('a failed time-stamp keeps the signature, and timestamp finishes the job', async () => {
    const down = `--tsa ${await deadUrl()}`;
    const result = sign('retried', down);
    expect(result).toEqual(
      failure(2, 'run picnic-pq timestamp on it. [ERR_TIMESTAMP_UNAVAILABLE]'),
    );
    folder.succeed('verify retried --key alice.pub');

    expect(folder.run(`sign retried --key bob.key --add ${down}`).status).toBe(2);
    expect(folder.run(`timestamp retried.p7s ${down}`)).toEqual(failure(2, 'UNAVAILABLE'));
    folder.succeed(`timestamp retried.p7s stamped.p7s ${tsa}`);
    expect(verify('retried --key alice.pub --key bob.pub').status).toBe(0);
  });

  test('a piped signature is stamped if it can be, and is written anyway', async () => {
    const signing = 'picnic-pq sign - --key alice.key < plain';
    expect(folder.shell(`${signing} ${tsa} > piped.p7s`).status).toBe(0);
    expect(verify('plain --key alice.pub --signature piped.p7s').status).toBe(0);
    expect(folder.shell(`${signing} --tsa ${await deadUrl()} > piped.p7s`).status).toBe(2);
    folder.succeed('verify plain --key alice.pub --signature piped.p7s');
  });

  test("signing again keeps the key's own signature if it has a time-stamp", () => {
    sign('again', tsa);
    expect(sign('again')).toEqual(warning('kept as again.p7s.1'));
    expect(verify('again --key alice.pub --signature again.p7s.1').status).toBe(0);
  });
});
