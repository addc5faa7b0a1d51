import { Folder } from './support/folder.ts';

const folder = new Folder();

/** Preloaded, it makes standard output non-blocking, and leaves a file once a write finds it full. */
const REPORT_FULL_PIPE = `
  const fs = require('node:fs');
  const { writeSync } = fs;
  // Building the stream is what makes the pipe non-blocking.
  process.stdout;
  fs.writeSync = (...args) => {
    try {
      return writeSync(...args);
    } catch (error) {
      fs.writeFileSync('refusal', error.code);
      throw error;
    }
  };
  process.on('exit', () => fs.appendFileSync('refusal', ''));
`;

test('a signature arrives whole through a pipe that is full and does not block', () => {
  folder.write('note', 'Hello');
  // Its signatures are longer than a pipe's buffer.
  folder.succeed('keygen --out alice --set picnic-L5-UR');
  folder.write('report.cjs', REPORT_FULL_PIPE);
  const signing = "NODE_OPTIONS='-r ./report.cjs' picnic-pq sign note --key alice.key --out -";
  const reading = 'until [ -e refusal ]; do sleep 0.05; done; cat > note.p7s';
  expect(folder.shell(`${signing} | (${reading})`)).toMatchObject({ status: 0, stderr: '' });
  expect(folder.read('refusal').toString()).toBe('EAGAIN');
  folder.succeed('verify note --key alice.pub');
});
