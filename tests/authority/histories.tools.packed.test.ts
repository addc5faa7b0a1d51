// Random histories of a CA, with every slip that we know, through the command and against a model.
// `PICNIC_HISTORIES=100 npm run test:tools -- histories` plays more.
import { existsSync, rmSync } from 'node:fs';
import { readCertificates, readCrl, readLedger } from 'picnic-pq/x509';
import { asIssuer, Folder, type Outcome } from '../command/support/folder.ts';
import { Random } from '../worlds/random.ts';
import * as model from './model.ts';

const HISTORIES = Number(process.env.PICNIC_HISTORIES ?? 3);
const STEPS = 50;
/** More than any command makes, so that some runs get to their end. */
const MOST_WRITES = 16;
const KEYS = ['a', 'b', 'c', 'd', 'e', 'f'];
const REASONS = ['certificateHold', 'certificateHold', 'superseded', 'keyCompromise'];
const MISTYPED_CRLS = ['root.crk', 'Root.crl', 'crl'];
const PRECIOUS = ['root.crt', 'root.key', 'root.ledger', 'a.csr'];

interface Step {
  readonly args: string;
  /** Undefined if either outcome is right. */
  readonly isAllowed: boolean | undefined;
  readonly out?: { path: string; key: string };
  readonly crl?: string;
  readonly change?: (all: model.Issued[]) => model.Issued[];
}

class History {
  readonly folder = new Folder();
  issued: model.Issued[] = [];
  readonly oldCrls: Buffer[] = [];
  /** For the report of a failure. */
  readonly story: string[] = [];
  lastNumber = 0;

  constructor(readonly random: Random) {
    this.folder.certify('root');
    for (const key of KEYS) {
      this.folder.succeed(`keygen --out ${key} --set picnic-L1-full`);
      this.folder.succeed(`cert request --key ${key}.key --subject CN=${key} --out ${key}.csr`);
    }
    this.folder.succeed(`cert revoke ${asIssuer('root')} --crl root.crl --new`);
  }

  play(): void {
    const { random } = this;
    if (random.chance(20)) {
      this.mislayCrl();
    }
    const step = this.issued.length < 2 ? this.issuing() : this.anyStep();
    if (random.chance(25)) {
      this.runAndKill(step);
    } else if (random.chance(30)) {
      this.runBeside(step);
    } else {
      this.accept(step, this.folder.run(this.commandOf(step)));
      this.checkCrl(step.crl && step.isAllowed ? step.crl : undefined);
    }
    this.checkLedger();
  }

  anyStep(): Step {
    const { random } = this;
    const makers = [this.issuing, this.renewing, this.revoking, this.revoking, this.releasing];
    const step = random.pick(makers).call(this);
    if (!random.chance(12)) {
      return step;
    }
    const args = step.args.replace(/\S+$/, random.pick(PRECIOUS));
    return { args, isAllowed: false };
  }

  issuing(keys = KEYS): Step {
    const key = this.random.pick(keys);
    const isAllowed = model.mayCertify(this.issued, key);
    const path = `${key}.crt`;
    return { args: `issue --request ${key}.csr --out ${path}`, isAllowed, out: { path, key } };
  }

  renewing(): Step {
    const { serial, key, state } = this.random.pick(this.issued);
    const path = `${key}.crt`;
    const args = `renew ${this.nameOf(serial)} --out ${path}`;
    return { args, isAllowed: state === 'good', out: { path, key } };
  }

  revoking(targets = this.issued, reasons = REASONS): Step {
    const [target, reason] = [this.random.pick(targets), this.random.pick(reasons)];
    const crl = this.crlPath();
    const args = `revoke ${this.nameOf(target.serial)} --reason ${reason} --crl ${crl}`;
    return { args, isAllowed: true, crl, change: (all) => model.revoked(all, target, reason) };
  }

  releasing(): Step {
    const held = this.issued.filter(({ state }) => state === 'held');
    const target = this.random.pick(held.length > 0 ? held : this.issued);
    const crl = this.crlPath();
    return {
      args: `release ${this.nameOf(target.serial)} --crl ${crl}`,
      // To lift a hold a second time is no error.
      isAllowed: target.state === 'good' ? undefined : target.state === 'held',
      crl,
      change: (all) => model.released(all, target),
    };
  }

  /** By a copy of its file that was kept, or by its number. */
  nameOf(serial: string): string {
    const hasFile = existsSync(this.folder.path(`${serial}.pem`));
    return hasFile && this.random.chance(70) ? `${serial}.pem` : `--serial ${serial}`;
  }

  crlPath(): string {
    return this.random.chance(20) ? this.random.pick(MISTYPED_CRLS) : 'root.crl';
  }

  mislayCrl(): void {
    const replacement = this.random.pick([undefined, Buffer.alloc(0), ...this.oldCrls.slice(-4)]);
    rmSync(this.folder.path('root.crl'), { force: true });
    if (replacement) {
      this.folder.write('root.crl', replacement);
    }
  }

  commandOf({ args }: Step): string {
    this.story.push(args);
    return `cert ${args} ${asIssuer('root')}`;
  }

  /** The change is recorded whole or not at all, and a certificate before it is written. */
  runAndKill(step: Step): void {
    const outcome = this.folder.interrupted(
      this.commandOf(step),
      1 + this.random.below(MOST_WRITES),
    );
    if (outcome.status !== null) {
      this.accept(step, outcome);
      return;
    }
    const changed = step.change?.(this.issued) ?? this.issued;
    const recorded = JSON.stringify(Object.entries(this.revocationsInLedger()).sort());
    if (recorded === JSON.stringify(Object.entries(model.revocationsOf(changed)).sort())) {
      this.issued = changed;
    }
    if (step.out && step.isAllowed) {
      this.noteCertificate(step.out);
      for (const { serialNumber } of this.ledger().certificates) {
        this.note(serialNumber, step.out.key);
      }
    }
  }

  /** The other is about another key, so that the order of the two does not matter. */
  runBeside(step: Step): void {
    const busy = (text: string) => step.args.includes(text);
    const idleKeys = KEYS.filter(
      (key) =>
        !busy(`${key}.c`) && !this.issued.some((each) => each.key === key && busy(each.serial)),
    );
    const targets = this.issued.filter(({ key }) => idleKeys.includes(key));
    const other =
      targets.length > 0 && this.random.chance(70)
        ? this.revoking(targets)
        : this.issuing(idleKeys);
    const script = `picnic-pq ${this.commandOf(other)}; echo $? > other.status`;
    rmSync(this.folder.path('other.status'), { force: true });

    const outcome = this.random.chance(50)
      ? this.folder.shell(
          `(${script}) & picnic-pq ${this.commandOf(step)}; own=$?; wait; exit $own`,
        )
      : this.folder.interrupted(this.commandOf(step), 1 + this.random.below(MOST_WRITES), script);
    this.accept(step, outcome);
    if (existsSync(this.folder.path('other.status'))) {
      this.accept(other, { ...outcome, status: Number(this.folder.read('other.status')) });
      if (step.isAllowed && step.crl === other.crl) {
        this.checkCrl(step.crl);
      }
    }
  }

  accept({ args, isAllowed, out, change }: Step, { status, stderr }: Outcome): void {
    const expected = isAllowed === undefined ? [0, 2] : [isAllowed ? 0 : 2];
    expect(expected.map((each) => [args, stderr, each])).toContainEqual([args, stderr, status]);
    if (status === 0) {
      this.issued = change?.(this.issued) ?? this.issued;
      if (out) {
        this.noteCertificate(out);
      }
    }
  }

  noteCertificate({ path, key }: { path: string; key: string }): void {
    if (existsSync(this.folder.path(path))) {
      const [{ serialNumber }] = readCertificates(this.folder.read(path));
      this.folder.write(`${serialNumber}.pem`, this.folder.read(path));
      this.note(serialNumber, key);
    }
  }

  note(serial: string, key: string): void {
    if (!this.issued.some((each) => each.serial === serial)) {
      this.issued.push({ serial, key, state: 'good' });
    }
  }

  checkCrl(path: string | undefined): void {
    if (path !== undefined) {
      const { revoked, number } = readCrl(this.folder.read(path));
      expect(statesOf(revoked)).toEqual(model.revocationsOf(this.issued));
      expect(number).toBeGreaterThan(this.lastNumber);
      this.lastNumber = number;
      this.oldCrls.push(this.folder.read(path));
    }
  }

  checkLedger(): void {
    const serials = this.ledger().certificates.map(({ serialNumber }) => serialNumber);
    expect(serials.sort()).toEqual(this.issued.map(({ serial }) => serial).sort());
    expect(this.revocationsInLedger()).toEqual(model.revocationsOf(this.issued));
  }

  ledger() {
    return readLedger(this.folder.read('root.ledger'));
  }

  revocationsInLedger() {
    return statesOf(
      this.ledger().certificates.flatMap(({ serialNumber, revocation }) =>
        revocation ? [{ serialNumber, ...revocation }] : [],
      ),
    );
  }
}

function statesOf(entries) {
  return Object.fromEntries(
    entries.map(({ serialNumber, reason }) => [serialNumber, model.STATE_OF_REASON[reason]]),
  );
}

test.each(Array.from({ length: HISTORIES }, (_, number) => number))(
  'history %i loses no revocation and no certificate',
  (number) => {
    const history = new History(new Random(`history ${number}`));
    try {
      for (let step = 0; step < STEPS; step++) {
        history.play();
      }
    } catch (error) {
      console.log(history.story.join('\n'));
      throw error;
    }
    expect(history.folder.run(`cert revoke ${asIssuer('root')} --crl last.crl`).status).toBe(0);
    history.checkCrl('last.crl');
    expect(history.issued.length).toBeGreaterThan(2);
  },
);
