import { join, relative } from 'node:path';
import { inConsumer } from '../packaging/support/project.ts';
import { isDead, linksOf } from './links.ts';
import { filesUnder } from './pages.ts';

const installed = inConsumer('node_modules/picnic-pq');
const shipped = filesUnder(installed).map((path) => relative(installed, path));

test('the package carries the whole manual', () => {
  const topPages = ['README.md', 'CHANGELOG.md', 'CONTRIBUTING.md', 'SECURITY.md'];
  expect(shipped).toEqual(expect.arrayContaining([...topPages, ...filesUnder('docs')]));
});

test.each(shipped.filter((path) => path.endsWith('.md')))(
  'the links of the installed %s stay inside the package',
  (page) => {
    const isBroken = (link: string) => !link.startsWith(`${installed}/`) || isDead(link);
    expect(linksOf(join(installed, page)).filter(isBroken)).toEqual([]);
  },
);
