/** The child process of authority.ts: RFC 3161 over HTTP, by running openssl with its arguments. */

import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';

const server = createServer(async (request, response) => {
  const query = await buffer(request);
  const isQuery = request.headers['content-type'] === 'application/timestamp-query';
  if (request.method !== 'POST' || !isQuery) {
    response.writeHead(400).end();
    return;
  }
  writeFileSync('request.tsq', query);
  const reply = execFileSync('openssl', process.argv.slice(2), { stdio: 'pipe' });
  response.writeHead(200, { 'content-type': 'application/timestamp-reply' }).end(reply);
});

server.listen(0, '127.0.0.1', () => process.send(server.address().port));
// So it does not outlive a test run that was interrupted.
process.on('disconnect', () => process.exit());
