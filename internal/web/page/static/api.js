// Calls the REST API. Every URL is relative, so the page works under any prefix.

/** @import {paths} from '../../../../api/openapi.js' */
/** @typedef {Record<string, string | undefined>} Query */
/** @typedef {Exclude<keyof paths, '/validate'>} Route */

/**
 * The names in a route's path, and its query parameters, all as text.
 * @template {Route} R
 * @typedef {{[Name in keyof NonNullable<paths[R]['get']['parameters']['path']>]: string} &
 *   {[Name in keyof NonNullable<paths[R]['get']['parameters']['query']>]?: string}} Arguments
 */

/**
 * @template {Route} R
 * @typedef {paths[R]['get']['responses'][200]['content'] extends {'application/json': infer Body} ? Body : never} Answer
 */

const TOKEN_KEY = 'odf-topology-token';
const ANSWER_TIMEOUT_MS = 30_000;
const LARGEST_PAGE = 5000;

/** An answer that is not a success. */
export class Problem extends Error {
  /** @param {number} status @param {string} detail */
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

/** A failure of one part of a view, with the content that can still be shown. */
export class PartialAnswer extends Problem {
  /** @param {unknown} error @param {Node} content */
  constructor(error, content) {
    super(statusOf(error), /** @type {Error} */ (error).message);
    this.content = content;
  }
}

/** @param {unknown} error */
export const statusOf = (error) => (error instanceof Problem ? error.status : 0);

export const hasToken = () => sessionStorage.getItem(TOKEN_KEY) !== null;

/** Keeps a token for as long as this tab lives. @param {string} token */
export const signIn = (token) => sessionStorage.setItem(TOKEN_KEY, token);

export const signOut = () => sessionStorage.removeItem(TOKEN_KEY);

/** Leaves out what is empty. @param {Query} query */
export function queryString(query) {
  const text = String(new URLSearchParams(Object.entries(query).flatMap(([name, value]) => (value ? [[name, value]] : []))));
  return text && `?${text}`;
}

/** @param {Route} route @param {Query} values Those that the path does not take go into the query. */
function urlOf(route, values) {
  const path = route.replace(/{(\w+)}/g, (_, name) => encodeURIComponent(values[name] ?? ''));
  const query = Object.entries(values).filter(([name]) => !route.includes(`{${name}}`));
  return `api/v1${path}${queryString(Object.fromEntries(query))}`;
}

/** The greatest age of an answer since this was reset, in milliseconds by the browser's clock. */
export const answers = { age: -Infinity };

/** @template {Route} R @param {R} route @param {Arguments<R>} values @param {RequestInit} [options] */
export async function request(route, values, options = {}) {
  const headers = new Headers(options.headers);
  if (hasToken()) headers.set('Authorization', `Bearer ${sessionStorage.getItem(TOKEN_KEY)}`);
  const response = await fetch(urlOf(route, values), { signal: AbortSignal.timeout(ANSWER_TIMEOUT_MS), ...options, headers });
  const collectedAt = response.headers.get('Collected-At');
  if (response.ok && collectedAt) answers.age = Math.max(answers.age, Date.now() - Date.parse(collectedAt));
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  throw new Problem(response.status, problem.detail ?? `the server answered ${response.status}`);
}

/** @template {Route} R @param {R} route @param {Arguments<R>} values @returns {Promise<Answer<R>>} */
export const get = async (route, values) => (await request(route, values)).json();

/** Joins the pages of a list, until it has as many as are wanted. @template {Route} R @param {R} route @param {Arguments<R>} values @returns {Promise<Answer<R>>} */
export async function getAll(route, values, wanted = Infinity) {
  /** @param {string} [token] */
  const page = async (token) => (await request(route, { ...values, limit: String(Math.min(wanted, LARGEST_PAGE)), continue: token })).json();
  const all = await page();
  while (all.continue && all.items.length < wanted) {
    const next = await page(all.continue);
    all.items.push(...next.items);
    all.continue = next.continue;
  }
  return all;
}
