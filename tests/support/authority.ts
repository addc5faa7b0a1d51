/** The time-stamping authority for suites. Scripts, which cannot load Jest, import its own file. */

import { describeWithTool } from './tools.ts';

export { type Authority, createAuthority } from './openssl-authority.ts';

/** Like `describe`, for suites that call `createAuthority`. */
export function describeWithAuthority(title: string, body: () => void): void {
  describeWithTool('openssl', title, body);
}
