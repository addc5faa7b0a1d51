/** Sends one request to a TSA, within limits of time and size. */

import { type Bytes, copy, type FreshBytes, join, toBytes } from '../arguments/bytes.ts';
import { isRecord } from '../arguments/options.ts';
import { invalidArgument, PicnicError } from '../errors.ts';
import { badTimestamp } from '../formats/refusals.ts';
import { unlessAborted } from '../runtime/abort.ts';

const PATIENCE_SECONDS = 30;
const MAX_REPLY_BYTES = 2 ** 20;

/**
 * A TSA: its http or https URL, or a function that takes an RFC 3161 request and gives the response,
 * both in DER. The function's signal is aborted when the response is no longer awaited.
 */
export type TimestampAuthority =
  string | URL | ((request: FreshBytes, signal: AbortSignal) => Promise<Bytes>);

export type Exchange = (request: FreshBytes, signal: AbortSignal) => Promise<Bytes>;

export interface Post {
  readonly method: 'POST';
  readonly headers: Record<string, string>;
  readonly body: FreshBytes;
  readonly signal: AbortSignal;
  readonly redirect: 'manual';
}

/** `fetch`, or what stands in for it. */
export type Send = (url: URL, post: Post) => Promise<Response>;

/** What an HTTP status most likely means here. */
const CURES: Record<number, string> = {
  401: 'It wants a login in an Authorization header, or refuses the one given.',
  403: 'It refuses this client or its login.',
  404: 'Check the path of its URL.',
  407: 'The proxy wants a login.',
  429: 'It limits its rate, so wait and try again.',
};

/** RFC 9110, sections 5.1 and 5.5. */
const FIELD = { name: /^[\w!#$%&'*+.^`|~-]+$/, value: /^[\t -~]*$/ };
/** The request sets these itself. */
const OWN_FIELD = /^(content-(length|type)|host|connection|transfer-encoding)$/i;

export function toExchange(
  authority: TimestampAuthority,
  headers?: unknown,
  send?: Send,
): Exchange {
  if (typeof authority === 'function') {
    if (headers !== undefined) {
      throw invalidArgument('headers are for a URL. A function sends its own.');
    }
    return async (request, signal) => authority(request, signal);
  }
  const url = toUrl(authority);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw invalidArgument(
      'The TSA must be an http or https URL without a user or password, or a function.',
    );
  }
  const fields = { ...checkHeaders(headers), 'content-type': 'application/timestamp-query' };
  // RFC 3161, section 3.4. A redirect is not followed, as the caller has named one host.
  return (body, signal) =>
    post(url, { method: 'POST', headers: fields, body, signal, redirect: 'manual' }, send ?? fetch);
}

/** The message holds none of them, as they may be a password. */
function checkHeaders(headers: unknown = {}): Record<string, string> {
  const isField = ([name, value]: [string, unknown]) =>
    FIELD.name.test(name) &&
    !OWN_FIELD.test(name) &&
    typeof value === 'string' &&
    FIELD.value.test(value);
  if (!isRecord(headers) || !Object.entries(headers).every(isField)) {
    throw invalidArgument(
      'Each header must be a name with a line of ASCII, and none that the request sets itself, such as Host.',
    );
  }
  return headers as Record<string, string>;
}

function toUrl(text: string | URL): URL | undefined {
  try {
    return new URL(text);
  } catch {
    return undefined;
  }
}

export async function ask(
  exchange: Exchange,
  request: FreshBytes,
  signal: AbortSignal | undefined,
): Promise<Uint8Array> {
  const patience = new AbortController();
  const giveUp = () => patience.abort(unavailable(`gave no reply in ${PATIENCE_SECONDS} seconds`));
  const timer = setTimeout(giveUp, 1000 * PATIENCE_SECONDS);
  try {
    const reply = unlessAborted(exchange(request, patience.signal), patience.signal);
    const bytes = toBytes(await unlessAborted(reply, signal), "The TSA's reply");
    checkLength(bytes.length);
    return copy(bytes);
  } finally {
    clearTimeout(timer);
    // This closes a connection that is still open.
    patience.abort();
  }
}

async function post(url: URL, request: Post, send: Send): Promise<Bytes> {
  const failing =
    (fault: string) =>
    (cause: unknown): never => {
      throw unavailable(`at ${url.host} ${fault}: ${rootCauseOf(cause)}`, { cause });
    };
  const response = await send(url, request).catch(failing('cannot be reached'));
  if (!response.ok || !response.body) {
    const { status } = response;
    // A page is not told the status of a redirect.
    const isRedirect = status === 0 || (status >= 300 && status < 400);
    const cure = isRedirect ? 'A redirect is not followed, so use its new URL.' : CURES[status];
    const answer = status === 0 ? 'a redirect' : `the HTTP status ${status}`;
    throw badTimestamp(`The TSA at ${url.host} answered with ${answer}. ${cure ?? ''}`.trim());
  }
  const reader = response.body.getReader();
  const chunks: Uint8Array[] = [];
  for (let length = 0; ; ) {
    const { done, value } = await reader.read().catch(failing('broke off'));
    if (done) {
      return join(chunks);
    }
    length += value.length;
    checkLength(length);
    chunks.push(value);
  }
}

/** Node's `fetch` says only that it failed, and a browser's no more. */
function rootCauseOf(error: unknown): string {
  const { cause, errors, message } = Object(error);
  if (/wrong version number|packet length too long/.test(message)) {
    return 'it does not speak HTTPS';
  }
  const deeper = cause ?? errors?.[0];
  return deeper
    ? rootCauseOf(deeper)
    : String(message ?? error)
        .trim()
        .replace(/\.$/, '');
}

function checkLength(length: number): void {
  if (length > MAX_REPLY_BYTES) {
    throw badTimestamp("The TSA's reply is larger than the limit of 1 MiB.");
  }
}

function unavailable(fault: string, options?: { cause: unknown }): PicnicError {
  return new PicnicError('ERR_TIMESTAMP_UNAVAILABLE', `The TSA ${fault}.`, options);
}
