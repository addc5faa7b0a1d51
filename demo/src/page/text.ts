/** How names, sizes and times are written. */

import { element } from './dom.ts';

/** Characters that hide, break the line, or reorder the text around them. */
const CONTROLS = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\u200b\u2060\ufeff]/gu;
const SIZE_UNITS = ['kB', 'MB', 'GB', 'TB'];

export function escapeControls(text: string): string {
  return text.replace(CONTROLS, (control) => {
    return `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`;
  });
}

export function toFileName(text: string): string {
  return text.replace(CONTROLS, '_');
}

/** A name that someone else may have chosen. */
export function nameOf(text: string): HTMLElement {
  return element('bdi', { className: 'name' }, escapeControls(text));
}

export function fingerprintOf(hex: string): HTMLElement {
  const groups = (hex.match(/.{8}/g) ?? []).map((group) => element('span', {}, group));
  return element('code', { className: 'fingerprint' }, ...groups);
}

export function formatSize(bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(bytes) / 3), SIZE_UNITS.length);
  if (power < 1) {
    return count(bytes, 'byte');
  }
  return `${(bytes / 1000 ** power).toFixed(1)} ${SIZE_UNITS[power - 1]}`;
}

export function formatDuration(milliseconds: number): string {
  return `${milliseconds.toFixed(milliseconds < 100 ? 1 : 0)} ms`;
}

export function formatTime(time: Date): string {
  return time.toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'long' });
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}
