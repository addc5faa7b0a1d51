/** A small world of CAs and signers, in plain data. A key is a name, and a time is in days from now. */

import { Random } from './random.ts';

export interface Certificate {
  readonly serial: number;
  readonly subject: string;
  readonly key: string;
  readonly issuer: string;
  /** The key that it names as its issuer's, and the one that signed it. */
  readonly claimedKey: string;
  readonly signingKey: string;
  readonly role: 'ca' | 'signer' | 'tsa';
  readonly from: number;
  readonly to: number;
}

export interface Entry {
  readonly serial: number;
  readonly date: number;
  readonly reason: string | undefined;
}

export interface Crl {
  readonly issuer: string;
  readonly claimedKey: string;
  readonly signingKey: string;
  readonly number: number;
  readonly from: number;
  readonly to: number;
  readonly entries: Entry[];
}

export interface Timestamp {
  readonly time: number;
  readonly tsa: Certificate;
  readonly isForged: boolean;
}

export interface Signer {
  readonly key: string;
  readonly certificate: Certificate | undefined;
  readonly timestamps: Timestamp[];
  readonly flaw: 'forged' | 'for another document' | undefined;
}

export interface File {
  readonly certificates: Certificate[];
  readonly crls: Crl[];
}

export interface Verifier {
  readonly keys: string[];
  readonly trust: File[];
  readonly chain: File[];
  readonly crls: Crl[] | undefined;
  readonly tsaRoot: Certificate | undefined;
  readonly at: number | undefined;
  readonly revocationAt?: 'timestamp' | undefined;
  readonly allowMissingCrls: boolean;
  readonly allowUnstamped: boolean;
  readonly required: ({ subject: string } | { key: string })[] | undefined;
}

export interface World {
  readonly seed: string;
  readonly signers: Signer[];
  /** What travels in the signature. */
  readonly embedded: File;
  readonly verifier: Verifier;
}

const PEOPLE = ['Alice', 'Bob', 'Carol'];
const REASONS = [
  'keyCompromise',
  'cACompromise',
  'superseded',
  'superseded',
  'cessationOfOperation',
  'certificateHold',
  'certificateHold',
  'unspecified',
  undefined,
];
/** Time-stamps, `at` and revocations share days, so that their ties are tried too. */
const STAMP_DAYS = [-90, -90, -60, -30];
const REVOCATION_DAYS = [-90, -60, -30, -12, -12];

export function generateWorld(seed: string): World {
  const random = new Random(seed);
  const office = new Office(random);
  const signers = Array.from({ length: random.pick([1, 1, 1, 2, 2, 3]) }, () => office.signer());
  const crls = office.cas.flatMap((ca) => office.crlsOf(ca));

  const own = signers.flatMap(({ certificate }) => certificate ?? []);
  const embedded = {
    certificates: [
      ...new Set([
        ...random.some(own, 93),
        ...random.some(office.intermediates, 85),
        ...random.some([...office.roots, ...office.leaves], 15),
      ]),
    ],
    crls: [],
  };
  const verifier = chooseVerifier(random, office, signers);
  const files = [...verifier.trust, ...verifier.chain];
  for (const crl of crls) {
    const isElsewhere = !verifier.crls || random.chance(15);
    const others = [embedded.crls, ...files.map((file) => file.crls)];
    (isElsewhere ? random.pick([...others, embedded.crls, []]) : verifier.crls).push(crl);
  }
  const world = { seed, signers, embedded, verifier };
  const mayBeArchived = verifier.tsaRoot && verifier.trust.length > 0;
  return mayBeArchived && random.chance(50) ? archived(world, crls, random) : world;
}

/** The same world as an archive has it: most CRLs are embedded, and some of those were stripped. */
function archived(world: World, crls: Crl[], random: Random): World {
  const { embedded, verifier } = world;
  // So that some CRLs are made after a certificate has expired.
  const delay = random.pick([0, 10, 20, 40]);
  for (const crl of crls) {
    Object.assign(crl, { from: crl.from + delay });
  }
  const isEmbedded = random.chance(70);
  const moved = isEmbedded ? random.some(verifier.crls ?? [], 90) : [];
  return {
    ...world,
    embedded: { ...embedded, crls: [...embedded.crls, ...moved] },
    verifier: {
      ...verifier,
      crls: isEmbedded ? undefined : verifier.crls,
      at: random.chance(50) ? 7300 : verifier.at,
      revocationAt: 'timestamp',
    },
  };
}

function chooseVerifier(random: Random, office: Office, signers: Signer[]): Verifier {
  const style = random.pick(['roots', 'roots', 'roots', 'roots', 'both', 'both', 'keys']);
  const anchors = [
    ...random.some(office.roots, 88),
    ...random.some(office.intermediates, 25),
    ...random.some(office.leaves, 10),
  ];
  const tsaRoot = random.chance(50) ? office.tsaRoot : undefined;
  // Now and then an option is given that nothing would use.
  const checksCertificates = style !== 'keys' || !!tsaRoot || random.chance(30);
  const links = random.some(
    [...office.intermediates, ...office.leaves],
    checksCertificates ? 25 : 0,
  );
  const toFiles = (certificates: Certificate[], most: number) =>
    random.groups(certificates, most).map((group) => ({ certificates: group, crls: [] }));
  const requirement = ({ key, certificate }: Signer) =>
    style === 'keys' || random.chance(25) ? { key } : { subject: certificate?.subject ?? key };
  const required = new Map(
    random.some([...signers, office.signer()], 70).map((signer, at) => {
      const each = requirement(signer);
      return ['key' in each ? each.key : at, each];
    }),
  );
  return {
    keys: style === 'roots' ? [] : [...new Set([random.pick(PEOPLE), ...random.some(PEOPLE, 50)])],
    trust: style === 'keys' ? [] : toFiles(anchors.length > 0 ? anchors : [office.roots[0]], 4),
    chain: toFiles(links, 2),
    crls: checksCertificates && random.chance(70) ? [] : undefined,
    tsaRoot,
    at: checksCertificates && random.chance(15) ? random.pick([-60, -30, -2, 5, 40]) : undefined,
    allowMissingCrls: random.chance(15),
    allowUnstamped: random.chance(30),
    required: required.size > 0 && random.chance(35) ? [...required.values()] : undefined,
  };
}

/** All the certificates of a world. */
class Office {
  readonly roots: Certificate[] = [];
  readonly intermediates: Certificate[] = [];
  readonly leaves: Certificate[] = [];
  readonly tsaRoot: Certificate;
  readonly #tsas: Certificate[];
  readonly #random: Random;
  #lastSerial = 0;

  constructor(random: Random) {
    this.#random = random;
    const maybe = (percent: number, make: () => Certificate) =>
      random.chance(percent) ? [make()] : [];
    const renewals = (certificates: Certificate[]) =>
      random.some(certificates, 25).map((each) => ({ ...each, ...this.#terms() }));

    this.roots.push(
      this.#issue('Root', 'Root', 'ca'),
      ...maybe(35, () => this.#issue('Root', 'Twin of Root', 'ca')),
      ...maybe(20, () => this.#issue('Other', 'Other', 'ca')),
    );
    this.roots.push(...renewals(this.roots));
    this.intermediates.push(
      ...maybe(70, () => this.#issue('Team', 'Team', 'ca', random.pick(this.roots))),
      ...maybe(15, () => this.#issue('Team', 'Twin of Team', 'ca', random.pick(this.roots))),
    );
    const [team] = this.intermediates;
    this.intermediates.push(...maybe(team ? 30 : 0, () => this.#issue('Desk', 'Desk', 'ca', team)));
    this.intermediates.push(...renewals(this.intermediates));
    for (const person of PEOPLE) {
      const issuer = random.pick([
        undefined,
        ...this.roots,
        ...this.roots,
        ...this.intermediates,
        ...this.intermediates,
        ...this.intermediates,
      ]);
      // Two keys may bear one name.
      this.leaves.push(this.#issue(random.chance(85) ? person : 'Alice', person, 'signer', issuer));
    }
    this.leaves.push(...renewals(this.leaves));

    const strangersRoot = this.#issue('Clock Root', 'Twin of Clock Root', 'ca');
    this.tsaRoot = { ...this.#issue('Clock Root', 'Clock Root', 'ca'), from: -900, to: 900 };
    this.#tsas = [this.tsaRoot, strangersRoot].map((root) =>
      this.#issue('Clock', 'Clock', 'tsa', root),
    );
  }

  /** One certificate of each key. */
  get cas(): Certificate[] {
    const all = [...this.roots, ...this.intermediates, this.tsaRoot];
    return [...new Map(all.map((ca) => [ca.key, ca])).values()];
  }

  signer(): Signer {
    const random = this.#random;
    const certificate = random.pick(this.leaves);
    const timestamp = () => ({
      time: random.pick(STAMP_DAYS),
      tsa: this.#tsas[random.chance(85) ? 0 : 1],
      isForged: false,
    });
    const timestamps = Array.from({ length: random.pick([0, 1, 1, 1, 1, 2]) }, timestamp);
    return {
      key: certificate.key,
      certificate: random.chance(85) ? certificate : undefined,
      // No more than one of a signer's is false, since a file of four such is not checked further.
      timestamps: timestamps.map((each, at) =>
        at > 0 ? { ...each, tsa: this.#tsas[0] } : { ...each, isForged: random.chance(8) },
      ),
      flaw: random.chance(10)
        ? random.pick(['forged', 'for another document'] as const)
        : undefined,
    };
  }

  /** A CA's history. It may forget an entry, or use a number twice, as one restored from a backup does. */
  crlsOf(ca: Certificate): Crl[] {
    const random = this.#random;
    const issued = [...this.intermediates, ...this.leaves, ...this.#tsas].filter(
      ({ issuer }) => issuer === ca.subject,
    );
    const entry = ({ serial }: Certificate) => ({
      serial,
      date: random.pick(REVOCATION_DAYS),
      reason: random.pick(REASONS),
    });
    const count = random.pick(ca === this.tsaRoot ? [0, 0, 1, 2] : [0, 1, 1, 1, 1, 1, 2, 2, 2, 3]);
    const crls: Crl[] = [];
    for (let made = 0; made < count; made++) {
      const last = crls.at(-1);
      const kept = (last?.entries ?? []).filter(({ reason }) =>
        random.chance(reason === 'certificateHold' ? 40 : 75),
      );
      const added = random
        .some(issued, 14)
        .filter(({ serial }) => !kept.some((each) => each.serial === serial));
      crls.push({
        issuer: ca.subject,
        claimedKey: ca.key,
        signingKey: random.chance(6) ? 'Forger' : ca.key,
        number: (last?.number ?? 0) + random.pick([1, 1, 1, 0]),
        from: -70 + 10 * made + (random.chance(50) ? 0 : 1),
        to: random.chance(12) ? -5 : 20,
        entries: [...kept, ...added.map(entry)],
      });
    }
    return crls;
  }

  #issue(
    subject: string,
    key: string,
    role: Certificate['role'],
    issuer?: Certificate,
  ): Certificate {
    const claimedKey = issuer?.key ?? key;
    const isForged = issuer && role !== 'tsa' && this.#random.chance(3);
    const signingKey = isForged ? 'Forger' : claimedKey;
    return {
      subject,
      key,
      role,
      issuer: issuer?.subject ?? subject,
      claimedKey,
      signingKey,
      ...this.#terms(),
    };
  }

  #terms() {
    const random = this.#random;
    return {
      serial: ++this.#lastSerial,
      from: random.chance(96) ? -500 : random.pick([-45, 10]),
      to: random.chance(88) ? 500 : random.pick([-45, -20, 30]),
    };
  }
}
