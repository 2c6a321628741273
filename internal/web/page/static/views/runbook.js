// The commands that fail a site's applications over, or bring them back.

import { get, statusOf } from '../api.js';
import { h } from '../dom.js';
import { applicationLink } from '../protection.js';
import { current, hrefWith } from '../route.js';
import { whyWithheld } from '../session.js';
import { badge, listing, muted, reasonCodes, section, sentence } from '../widgets.js';

/** @import {Schemas} from '../types.js' */
/** @typedef {{clusters?: string, labelSelector?: string, down?: string, namespace?: string, applicationSelector?: string}} Site */

const STATES = { Todo: null, Running: ['running', 'info'], Done: ['done', 'good'], Failed: ['failed', 'error'] };

/**
 * Gives a function that draws the runbook.
 * @param {Site} named The site, by its clusters' names. @param {Site | null} down It is asked for in its place on the way out.
 */
export async function loadRunbook(named, down) {
  const withheld = whyWithheld('Commands');
  if (withheld) return () => section('Runbook', muted(withheld));
  const { direction } = current().query;
  const isBack = direction === 'back';
  const question = { ...(isBack ? named : down ?? named), direction };
  const runbook = await get('/runbook', question).catch((error) => (statusOf(error) === 403 ? null : Promise.reject(error)));
  return () => runbook && section(isBack ? 'Runbook: the way back' : 'Runbook',
    runbook.steps.some((one) => one.state !== 'Done') ? wholeScript(question) : muted(whyNoSteps(runbook)),
    h('ol', { class: 'steps', 'data-key': 'steps' }, runbook.steps.map(step)),
    runbook.skipped.length > 0 && [h('h3', {}, 'What these steps leave where it is'), h('ul', { class: 'issues' }, runbook.skipped.map(skippedApplication))],
    h('a', { class: 'more', href: hrefWith({ direction: isBack ? '' : 'back', cluster: named.clusters, selector: '', down: '', was: '' }) }, isBack ? 'The failover' : 'The way back'));
}

/** @param {Schemas['Runbook']} runbook */
function whyNoSteps({ current: isCurrent, applicationsKnown }) {
  if (!applicationsKnown) return 'The applications are not known, so there may be something to run.';
  return isCurrent ? 'There is nothing to run.' : 'There was nothing to run when these facts were current.';
}

/** @param {string} word */
const quoted = (word) => (/^[\w.,=/-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** @param {Site & {direction?: string}} question */
function wholeScript(question) {
  const { clusters, labelSelector, down, namespace, applicationSelector, direction } = question;
  const words = [clusters, labelSelector && `--selector=${labelSelector}`, down && '--down', namespace && `--namespace=${namespace}`,
    applicationSelector && `--apps=${applicationSelector}`, direction === 'back' && '--back'].flatMap((word) => (word ? quoted(word) : []));
  const command = `drtopo runbook ${words.join(' ')} -o sh`;
  const button = h('button', { title: command }, 'Download the script');
  button.addEventListener('click', () => get('/runbook', { ...question, script: 'true' }).then(
    ({ script }) => h('a', { href: URL.createObjectURL(new Blob([script ?? ''])), download: 'runbook.sh' }).click(),
    (error) => (button.textContent = `No script. ${sentence(error.message)}`),
  ));
  return h('p', {}, 'Run each step on the hub, and go on only once it is done. Or take them all from ', h('code', {}, command), ' or here: ', button);
}

/** @param {Schemas['Step']} step */
function step({ id, title, state, manual, notes, commands }) {
  const [word, tone] = STATES[state] ?? [];
  return h('li', { 'data-key': id, tabindex: -1 },
    h('h3', {}, title, ' ', manual && badge('by hand', 'warning'), ' ', word && badge(word, tone)),
    h('div', {}, notes.map((note) => h('p', {}, note))), commands.length > 0 && listing(`${commands.join('\n')}\n`));
}

/** @param {Schemas['SkippedApplication']} application */
const skippedApplication = (application) => h('li', {},
  h('div', { class: 'row' }, applicationLink(application), reasonCodes(application.reasons)), application.commands.length > 0 && h('pre', {}, application.commands.join('\n')));
