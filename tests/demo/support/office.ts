/** The files that every visitor starts with. The command makes them, once. */

import { Folder } from '../../command/support/folder.ts';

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
