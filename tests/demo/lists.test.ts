// Adding a list to a trusted root must never lose a revocation.
import { createCrl, crlToPem } from 'picnic-pq/x509';
import { withList } from '../../demo/src/trust/lists.ts';
import { type Party, party } from '../formats/support/parties.ts';
import { crt, entry, listOf } from './desk.ts';

let root: Party;
let office: Awaited<ReturnType<typeof entry>>;
let first: string;

const after = async (previous: string) =>
  crlToPem(await createCrl({ issuer: root.certificate, secretKey: root.secretKey, previous }));

beforeAll(async () => {
  root = await party('Root', undefined, { ca: true });
  first = await listOf(root, [await party('Bob', root)]);
  office = await entry('Office', crt('root.crt', root), { lists: [first] });
});

test('the next list replaces the last, and the same one changes nothing', async () => {
  const second = await after(first);
  expect(await withList(office, second)).toEqual([second]);
  expect(await withList(office, first)).toEqual([first]);
  await expect(withList({ ...office, lists: [second] }, first)).rejects.toThrow('newer list');
});

test('a later one that lacks an entry is kept beside it', async () => {
  const forgetful = await after(await listOf(root));
  expect(await withList(office, forgetful)).toEqual([first, forgetful]);
});

test("a namesake's is refused", async () => {
  const twin = await party('Twin', undefined, { subject: 'CN=Root', ca: true });
  await expect(withList(office, await listOf(twin))).rejects.toThrow('another key');
});
