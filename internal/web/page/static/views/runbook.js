// The commands that fail a site's applications over, or bring them back.

import { get, statusOf } from '../api.js';
import { h } from '../dom.js';
import { applicationLink } from '../protection.js';
import { current, hrefWith } from '../route.js';
import { whyWithheld } from '../session.js';
import { badge, listing, muted, reasonCodes, section, sentence } from '../widgets.js';

/** @import {Schemas} from '../types.js' */

/** @param {{clusters?: string, labelSelector?: string, down?: string, namespace?: string}} site */
export async function runbookSection(site) {
  const withheld = whyWithheld('Commands');
  if (withheld) return section('Runbook', muted(withheld));
  const { direction } = current().query;
  const isBack = direction === 'back';
  try {
    const { steps, skipped } = await get('/runbook', { ...site, direction });
    return section(isBack ? 'Runbook: the way back' : 'Runbook',
      muted(steps.length ? 'Run each step on the hub, and go on only once it has succeeded. drtopo runbook -o sh gives them as one script.' : 'There is nothing to run.'),
      h('ol', { class: 'steps' }, steps.map(step)),
      skipped.length > 0 && [h('h3', {}, 'What these steps leave where it is'), h('ul', { class: 'issues' }, skipped.map(skippedApplication))],
      h('a', { class: 'more', href: hrefWith({ direction: isBack ? '' : 'back' }) }, isBack ? 'The failover' : 'The way back'));
  } catch (error) {
    if (statusOf(error) === 403) return null;
    return section('Runbook', badge('no answer', 'error'), ' ', sentence(/** @type {Error} */ (error).message));
  }
}

/** @param {Schemas['Step']} step */
const step = ({ title, manual, notes, commands }) => h('li', {},
  h('h3', {}, title, ' ', manual && badge('by hand', 'warning')), notes.map((note) => h('p', {}, note)), commands.length > 0 && listing(`${commands.join('\n')}\n`));

/** @param {Schemas['SkippedApplication']} application */
const skippedApplication = (application) => h('li', {},
  h('div', { class: 'row' }, applicationLink(application), reasonCodes(application.reasons)), application.commands.length > 0 && h('pre', {}, application.commands.join('\n')));
