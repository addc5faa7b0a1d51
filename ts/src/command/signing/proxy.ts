/** Node 20's `fetch` knows no proxy. */

import type { IncomingMessage } from 'node:http';
import { getProxyForUrl } from 'proxy-from-env';
import type { Send } from '../../document/timestamp-client.ts';
import { usage } from '../failure.ts';

/** Undefined unless `http_proxy`, `https_proxy` or `all_proxy` applies, and `no_proxy` does not. */
export async function proxyFor(target: string): Promise<Send | undefined> {
  const address = getProxyForUrl(target);
  if (!address) {
    return undefined;
  }
  // The message leaves the address out, as it may hold a password.
  if (!URL.canParse(address) || !/^https?:/i.test(address)) {
    throw usage('The proxy that the environment names must be an http or https URL.');
  }
  const isSecure = new URL(target).protocol === 'https:';
  const { request } = isSecure ? await import('node:https') : await import('node:http');
  const { Readable } = await import('node:stream');

  return async (url, { method, headers, body, signal }) => {
    // Each ends its connection to the proxy with the signal.
    const agent = isSecure
      ? new (await import('https-proxy-agent')).HttpsProxyAgent(address, { signal })
      : new (await import('http-proxy-agent')).HttpProxyAgent(address, { signal });
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request(url, { method, headers, signal, agent }, resolve)
        .on('error', ({ message, code }: NodeJS.ErrnoException) => {
          reject(new Error(`${message || code}, by way of the proxy ${new URL(address).host}`));
        })
        .end(body);
    });
    const status = response.statusCode as number;
    const reply = status === 200 ? (Readable.toWeb(response) as ReadableStream) : null;
    return new Response(reply, { status });
  };
}
