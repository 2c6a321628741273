// Calls the REST API. Every URL is relative, so the page works under any prefix.

/** @import {List} from './types.js' */
/** @typedef {Record<string, string | undefined>} Query */

const TOKEN_KEY = 'odf-topology-token';

/** An answer that is not a success. */
export class Problem extends Error {
  /** @param {number} status @param {string} detail */
  constructor(status, detail) {
    super(detail);
    this.status = status;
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

/** @param {string} route @param {Query} query @param {RequestInit} [options] */
export async function request(route, query, options = {}) {
  const headers = new Headers(options.headers);
  if (hasToken()) headers.set('Authorization', `Bearer ${sessionStorage.getItem(TOKEN_KEY)}`);
  const response = await fetch(`api/v1/${route}${queryString(query)}`, { ...options, headers });
  if (response.ok || response.status === 304) return response;
  const problem = await response.json().catch(() => ({}));
  throw new Problem(response.status, problem.detail ?? `the server answered ${response.status}`);
}

/** @param {string} route @param {Query} query @returns {Promise<any>} */
export const get = async (route, query) => (await request(route, query)).json();

/** Joins all pages. @param {string} route @param {Query} query @returns {Promise<List<any>>} */
export async function getAll(route, query) {
  const all = await get(route, { ...query, limit: '5000' });
  while (all.continue) {
    const page = await get(route, { ...query, limit: '5000', continue: all.continue });
    all.items.push(...page.items);
    all.continue = page.continue;
  }
  return all;
}

/** @param {string} cluster @param {...string} rest */
export const clusterRoute = (cluster, ...rest) => ['clusters', cluster, ...rest].map(encodeURIComponent).join('/');
