/** Each turns an option's text into its value, or refuses it. */

import { statSync } from 'node:fs';
import { InvalidArgumentError } from 'commander';
import { identify } from '../../keys/index.ts';
import { trying } from '../failure.ts';

const DATE = /(?<date>\d{4}-\d\d-\d\d)/.source;
const TIME = /(?<time>\d\d:\d\d)(?::(?<seconds>\d\d)(?:[.,](?<fraction>\d+))?)?/.source;
const ZONE = /Z|(?<zoneHours>[+-]\d\d)(?::?(?<zoneMinutes>\d\d))?/.source;
const ISO_8601 = new RegExp(`^${DATE}(?:[T ]${TIME}(?:${ZONE}))?$`, 'i');

/** A date, which means its start in UTC, or a time with its zone. `new Date` alone would guess. */
export function parseTime(text: string): Date {
  const fields = ISO_8601.exec(text)?.groups;
  if (!fields) {
    throw new InvalidArgumentError(
      'Use an ISO 8601 date, or a time with its zone: 2030-01-31 or 2030-01-31T12:00:00Z.',
    );
  }
  const { date, time = '00:00', seconds = '00', fraction = '' } = fields;
  const { zoneHours = '+00', zoneMinutes = '00' } = fields;
  const onTheClock = `${date}T${time}:${seconds}.${fraction.padEnd(3, '0').slice(0, 3)}`;
  const moment = new Date(`${onTheClock}${zoneHours}:${zoneMinutes}`);
  // A date such as 30 February would roll over into March.
  const exists = new Date(`${onTheClock}Z`).toJSON() === `${onTheClock}Z`;
  if (!exists || Number.isNaN(moment.getTime())) {
    throw new InvalidArgumentError('There is no such date, time or zone.');
  }
  return moment;
}

export function wholeNumberFrom(least: number): (text: string) => number {
  return (text) => {
    if (!/^\d{1,9}$/.test(text) || Number(text) < least) {
      throw new InvalidArgumentError(`Use a whole number, ${least} or more.`);
    }
    return Number(text);
  };
}

/** For text that others will see, in a signature, a certificate or a folder. */
export function parseText(text: string): string {
  // Node turns each byte that is not UTF-8 into the same character, so two texts would be one.
  if (text.includes('\ufffd')) {
    throw new InvalidArgumentError('Use text in UTF-8.');
  }
  if (identify(Buffer.from(text)).includes('secret key')) {
    throw new InvalidArgumentError('That would publish a secret key.');
  }
  return text;
}

/** An option with this parser names a file to write, and is not counted among the inputs. */
export function parseOutputName(text: string): string {
  return parseText(text);
}

/** The message leaves out the name, because what names no file may be the secret itself. */
export function checkSecretFile(path: string, flag: string, secret: string): string {
  if (path !== '-') {
    trying(`read ${flag}, which takes a file name and not ${secret}`, () => statSync(path));
  }
  return path;
}
