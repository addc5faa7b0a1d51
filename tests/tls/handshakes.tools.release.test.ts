import { relative } from 'node:path';
import { describeWith, findTool } from '../support/prerequisites.ts';
import { CLIENTS, PAGE, POST_QUANTUM_GROUP, SERVERS, type Side } from './support/peers.ts';
import { NODE_24, type Server, startServer, TLS_PROGRAMS } from './support/programs.ts';
import { Site } from './support/site.ts';

const TEXT = 'Hello over Picnic';
const FOR_LOCALHOST = '--dns localhost --usage serverAuth';
const FITTING = ['L1-FS', 'L1-UR', 'L1-full'].map((name) => `picnic-${name}`);
FITTING.push('picnic3-L1', 'picnic3-L3', 'picnic3-L5');
const TOO_LONG = [3, 5].flatMap((level) =>
  ['FS', 'UR', 'full'].map((kind) => `picnic-L${level}-${kind}`),
);

const prerequisite = {
  name: `cc, ${TLS_PROGRAMS.name}`,
  isPresent: TLS_PROGRAMS.isPresent && findTool('cc') !== undefined,
};

describeWith(prerequisite, 'TLS 1.3', () => {
  const site = new Site();
  const root = site.path('root.crt');
  const damaging = { ...site.env, LD_PRELOAD: site.path('damage.so') };
  const clientNames = Object.keys(CLIENTS);
  let server: Server;

  /** Unless told otherwise, it accepts only the post-quantum key exchange. */
  async function serve(name: string, identities: string[], side = {}, env = site.env) {
    const whole = {
      group: POST_QUANTUM_GROUP,
      ...side,
      identities: identities.map((each) => site.path(each)),
    };
    server = await startServer(
      (port) => SERVERS[name](port, whole, site.directory),
      site.directory,
      env,
    );
  }

  /** All that the client printed. */
  function visit(name: string, side: Partial<Side> = {}, env: object = site.env): string {
    const command = CLIENTS[name](server.port, { identities: [], root, ...side }, site.directory);
    const { stdout, stderr } = site.runWith(env, command, `GET /${PAGE} HTTP/1.0\r\n\r\n`);
    return stdout + stderr;
  }

  function expectRefusal(printed: string, reason: RegExp): void {
    expect(printed).not.toContain(TEXT);
    expect(printed).toMatch(reason);
  }

  beforeAll(() => {
    site.configure();
    site.write(PAGE, TEXT);
    site.certify('root');
    site.succeed('keygen --out impostor');
    site.succeed('cert self --key impostor.key --subject CN=root --ca --out impostor.crt');
    site.issue('server', FOR_LOCALHOST);
    site.issue('elsewhere', '--dns elsewhere.example --usage serverAuth');
    site.issue('client', '--usage clientAuth');
    const key = '-newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -keyout ecdsa.key';
    site.openssl(
      `req -x509 ${key} -subj /CN=localhost -addext subjectAltName=DNS:localhost -out ecdsa.crt`,
    );
    const build = ['-shared', '-fPIC', `${__dirname}/programs/damage.c`, '-o', 'damage.so'];
    expect(site.spawn('cc', build)).toMatchObject({ status: 0 });
  });
  afterEach(() => server.stop());

  describe.each(Object.keys(SERVERS))('with %s as the server', (name) => {
    test.each(clientNames)('%s gets the page', async (client) => {
      await serve(name, ['server']);
      expect(visit(client)).toContain(TEXT);
    });

    test.each(clientNames)('%s gets it only with a client certificate', async (client) => {
      await serve(name, ['server'], { root });
      expect(visit(client, { identities: ['client'] })).toContain(TEXT);
      expectRefusal(visit(client), /certificate required|No required SSL certificate/);
    });

    test("a client's certificate from another root is refused", async () => {
      await serve(name, ['server'], { root: site.path('impostor.crt') });
      expectRefusal(
        visit('curl', { identities: ['client'] }),
        /unknown ca|certificate error|\((52|56)\)/,
      );
    });

    test("a client's damaged CertificateVerify is refused", async () => {
      await serve(name, ['server'], { root });
      expectRefusal(visit('s_client', { identities: ['client'] }, damaging), /decrypt error/);
    });

    test('fetch gets the page', async () => {
      await serve(name, ['server']);
      const url = `https://localhost:${server.port}/${PAGE}`;
      const script = `console.log(await (await fetch('${url}')).text())`;
      const { stdout } = site.runWith({ ...site.env, NODE_EXTRA_CA_CERTS: root }, [
        NODE_24,
        '-e',
        script,
      ]);
      expect(stdout).toContain(TEXT);
    });

    test('an ECDSA certificate as well serves an ordinary client', async () => {
      await serve(name, ['server', 'ecdsa'], { group: undefined });
      for (const client of clientNames) {
        expect(visit(client, { root: 'ecdsa.crt' }, {})).toContain(TEXT);
      }
      const [program, ...args] = CLIENTS.s_client(server.port, { identities: [], root }, '');
      const { stderr } = site.runWith(
        site.env,
        [program, ...args, '-sigalgs', 'picnic'],
        'GET /\r\n\r\n',
      );
      expect(stderr).toMatch(/Signature type: picnic\nVerification: OK/);
      const curl = CLIENTS.curl(server.port, { identities: [], root }, '');
      expect(site.runWith(site.env, [...curl, '--sigalgs', 'picnic']).stdout).toBe(TEXT);
      // The guide says that a client gets Picnic's certificate only by asking.
      expect(visit('curl', { root: 'ecdsa.crt' })).toBe(TEXT);
    });

    test('a set that is too long is refused, with the reason', async () => {
      site.issue(`long-${name[0]}`, FOR_LOCALHOST, 'picnic-L3-full');
      await serve(name, [`long-${name[0]}`]);
      expectRefusal(visit('curl'), /internal error/);
      expect(await server.stop()).toContain('signatures of this set are too long for TLS');
    });
  });

  describe.each(clientNames)('%s refuses', (client) => {
    test('a wrong root of the same name', async () => {
      await serve('s_server', ['server']);
      expectRefusal(
        visit(client, { root: 'impostor.crt' }),
        /unable to (get local issuer|verify the first)/,
      );
    });

    test('a wrong host name', async () => {
      await serve('s_server', ['elsewhere']);
      expectRefusal(
        visit(client),
        /hostname mismatch|not in the cert's altnames|no alternative cert/,
      );
    });

    test('a damaged CertificateVerify', async () => {
      await serve('s_server', ['server'], {}, damaging);
      expectRefusal(visit(client), /bad signature/);
    });

    test('the server, without the provider', async () => {
      await serve('s_server', ['server']);
      expectRefusal(visit(client, { root: 'ecdsa.crt' }, {}), /handshake failure/);
    });
  });

  test.each(FITTING)('%s serves on both sides, with a post-quantum key exchange', async (set) => {
    site.issue(set, `${FOR_LOCALHOST} --usage clientAuth`, set);
    await serve('s_server', [set], { root, group: undefined });
    const printed = visit('s_client', { identities: [set] });
    expect(printed).toContain(TEXT);
    expect(printed).toContain('Signature type: picnic');
    expect(printed).toContain(`Negotiated TLS1.3 group: ${POST_QUANTUM_GROUP}`);
  });

  test('a root with long signatures meets the two limits that the guide names', async () => {
    const large = new Site();
    large.succeed('keygen --set picnic-L3-FS --out root');
    large.succeed('cert self --key root.key --subject CN=large --ca --out root.crt');
    large.issue('peer', `${FOR_LOCALHOST} --usage clientAuth`, 'picnic3-L1');
    const [peer, largeRoot] = ['peer', 'root.crt'].map((name) => large.path(name));

    await serve('Node 24', ['server'], { root: largeRoot });
    expectRefusal(visit('curl', { identities: [peer] }), /internal error/);
    await server.stop();

    await serve('Node 24', [relative(site.directory, peer)], { root: largeRoot });
    expectRefusal(visit('curl', { root: largeRoot }), /excessive message size/);
  });

  test.each(TOO_LONG)('%s is refused for a client too', async (set) => {
    site.issue(set, '--usage clientAuth', set);
    await serve('s_server', ['server'], { root });
    const reason = new RegExp(`A ${set} signature has up to \\d+ bytes, and TLS allows 65535`);
    expectRefusal(visit('s_client', { identities: [set] }), reason);
  });
});
