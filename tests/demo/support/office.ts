/** The files that every visitor starts with, and steps at the app's CA, which is named Office. */

import { Folder } from '../../command/support/folder.ts';
import { TWICE, type Visitor } from './visitor.ts';

export const DEED = 'Alice pays Bob 10.';

const COMMANDS = [
  ...['alice', 'bob', 'root', 'other'].map((name) => `keygen --out ${name}`),
  // Two roots of one name.
  'cert self --key root.key --subject CN=Root --ca --out root.crt',
  'cert self --key other.key --subject CN=Root --ca --out other.crt',
  'cert request --key alice.key --subject CN=Alice,O=Smith\\,Jones --out alice.csr',
  'cert issue --request alice.csr --ca-cert root.crt --ca-key root.key --out alice.crt',
  'sign deed --key alice.key --cert alice.crt --out certified.p7s',
  'sign deed --key alice.key',
  'sign invoice --key bob.key',
];

export function makeOfficeFiles(): Folder {
  const folder = new Folder();
  folder.write('deed', DEED);
  folder.write('invoice', 'Pay Bob 99.');
  folder.write('note.txt', 'A note');
  for (const command of COMMANDS) {
    folder.succeed(command);
  }
  return folder;
}

/** As the command prints it. */
export function fingerprintIn(folder: Folder, name: string): string {
  return /[0-9a-f]{64}/.exec(folder.succeed(`inspect ${name}`))[0];
}

export const STOLEN = 'the key was stolen, or may have been';

export async function setUpOffice(visitor: Visitor, name = 'Office'): Promise<void> {
  await visitor.open('Authority');
  await visitor.press('Set up an authority');
  await visitor.answer('Make authority', { Name: name, ...TWICE });
  await visitor.receive(`${name}.crt`);
}

export async function certify(visitor: Visitor, request: string, name: string): Promise<void> {
  await visitor.drop(request);
  await visitor.answer('Issue');
  await visitor.receive(`${name}.crt`);
}

export async function revoke(
  visitor: Visitor,
  name: string,
  reason = 'it was replaced',
  crl = 'Office.crl',
) {
  await visitor.pick(`More: ${name}`, 'Revoke');
  await visitor.answer('Revoke it', { [reason]: true });
  await visitor.receive(crl);
}

/** Makes `NAME.csr` for one of the office's keys. */
export function request({ folder }: Visitor, key: string, subject: string): string {
  folder.succeed(`cert request --key ${key}.key --subject ${subject} --out ${key}.csr`);
  return `${key}.csr`;
}
