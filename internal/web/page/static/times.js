// Times and spans, as people read and type them.

import { h } from './dom.js';

/** @type {Intl.DateTimeFormatOptions} The API's messages are in UTC, and so is all else. */
const IN_UTC = { dateStyle: 'medium', timeStyle: 'long', timeZone: 'UTC' };
const FRACTION = /\.(\d+)/;
/** @type {[number, string][]} */
const UNITS = [[86_400, 'd'], [3_600, 'h'], [60, 'min'], [1, 's']];

/** @param {string} instant */
export const time = (instant) => h('time', { datetime: instant, title: instant },
  new Date(instant).toLocaleString(undefined, IN_UTC));

/** Keeps every digit, since one second can hold several revisions. @param {string} instant */
export function exactTime(instant) {
  if (Number.isNaN(Date.parse(instant))) return instant;
  const digits = FRACTION.exec(instant)?.[1].replace(/0+$/, '');
  const parts = new Intl.DateTimeFormat(undefined, IN_UTC).formatToParts(new Date(instant));
  return h('time', { datetime: instant, title: instant }, parts.map(({ type, value }) => (type === 'second' && digits ? `${value}.${digits}` : value)).join(''));
}

/** The history counts in microseconds, and Date in milliseconds. @param {string} instant */
export function justBefore(instant) {
  const microseconds = Number((FRACTION.exec(instant)?.[1] ?? '').padEnd(6, '0').slice(3, 6));
  const rest = String((microseconds + 999) % 1000).padStart(3, '0');
  return new Date(Date.parse(instant) - (microseconds ? 0 : 1)).toISOString().replace('Z', `${rest}Z`);
}

/** In its two largest units. @param {number} seconds */
export function span(seconds) {
  const at = UNITS.findIndex(([size]) => seconds >= size);
  if (at < 0) return '0 s';
  const [[size, unit], [nextSize, nextUnit] = [Infinity, '']] = UNITS.slice(at);
  const rest = nextSize > 1 ? Math.floor(seconds % size / nextSize) : 0;
  return `${Math.floor(seconds / size)} ${unit}${rest ? ` ${rest} ${nextUnit}` : ''}`;
}

/** As a datetime-local input wants it, in UTC. @param {string} [instant] */
export function fieldTime(instant = '') {
  const date = new Date(instant);
  if (Number.isNaN(date.getTime())) return '';
  return date.toISOString().replace(/(\.000)?Z$/, '');
}

/** For an upper limit, which must not be rounded down. @param {number} seconds */
export function spanUp(seconds) {
  const smallest = seconds >= 86_400 ? 3_600 : 60;
  return span(Math.ceil(seconds / smallest) * smallest);
}
