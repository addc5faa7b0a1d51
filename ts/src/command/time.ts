import { InvalidArgumentError } from 'commander';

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
