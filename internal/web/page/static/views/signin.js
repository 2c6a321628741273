// Asks for the token that the service wants.

import { signIn } from '../api.js';
import { h } from '../dom.js';
import { field } from '../forms.js';

/** @param {boolean} refused Whether a token was just turned down. @param {() => void} done */
export function signInForm(refused, done) {
  const input = h('input', { type: 'password', required: true, autocomplete: 'off', pattern: '\\s*([Bb]earer\\s+)?[!-~]+\\s*' });
  const form = h('form', { class: 'card stack sign-in' },
    h('h1', {}, 'Sign in'),
    h('p', {}, 'Paste a token for the hub, such as ', h('code', {}, 'oc whoami -t'), ' prints. It stays in this tab, and you see the clusters that it may get.'),
    refused && h('p', { class: 'badge error', role: 'alert' }, 'The hub does not accept that token. It may have expired.'),
    field('Token', input),
    h('button', { class: 'primary' }, 'Sign in'));
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    signIn(input.value.trim().replace(/^bearer\s+/i, ''));
    done();
  });
  return form;
}
