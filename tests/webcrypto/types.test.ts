import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

test("the types allow Picnic's calls beside the platform's", () => {
  const compiler = join(__dirname, '../../node_modules/typescript/bin/tsc');
  const options = { cwd: join(__dirname, 'types'), encoding: 'utf8' } as const;
  expect(spawnSync(process.execPath, [compiler], options)).toMatchObject({ stdout: '', status: 0 });
});
